"""Find the adjective-noun pairs of a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zici.english.tagger import ADJECTIVE, NOUN, TOKEN, Tagger

#: A wrong word confuses the tagger, so a doubtful tag is left for the ranker to weigh.
LEAST_TAG_PROBABILITY = 0.25
#: Nouns that follow a phrase as adverbs do.
_DAYS = {"yesterday", "today", "tonight", "tomorrow"}
_CODE_BEFORE, _CODE_AFTER = re.compile(r"(\w\.|[/\\@#$<=-])\Z"), re.compile(r"\.[a-z]|[/\\(\[=>@-]")
_OPENERS = set("\"'“‘*")


class Pair(NamedTuple):
    adjective: int  # positions in `Sentence.words`
    noun: int


class Sentence:
    def __init__(self, text: str, tagger: Tagger) -> None:
        tokens = list(TOKEN.finditer(text))
        self._text = text
        self.spans = [token.span() for token in tokens]
        self.words = [token[0] for token in tokens]
        self.shouted = text.isupper()
        read = [word.lower() for word in self.words] if self.shouted else self.words
        self.tags: list[list[float]] = tagger(read).tolist()

    def lower(self, at: int) -> str:
        return self.words[at].lower() if 0 <= at < len(self.words) else ""

    def probability(self, at: int, tag: int) -> float:
        return self.tags[at][tag] if 0 <= at < len(self.words) else 0.0

    def is_ordinary(self, at: int) -> bool:
        """A capital marks a name or a title, except on the first word or in a text of capitals."""
        word = self.words[at]
        first = word.istitle() and not any(map(str.isalnum, self.words[:at]))
        return word.islower() or first or self.shouted

    def touches_code(self, at: int) -> bool:
        """Whether it is part of a path, a call or the like, as in `os.path` and `make()`."""
        start, end = self.spans[at]
        return bool(_CODE_BEFORE.search(self._text, max(start - 2, 0), start)) or bool(
            _CODE_AFTER.match(self._text, end)
        )

    def starts_a_compound(self, at: int) -> bool:
        """In "strong rain gear", it is the gear that is strong."""
        return self.probability(at + 1, NOUN) > 0.5 and self.lower(at + 1) not in _DAYS

    def article_before(self, at: int) -> int | None:
        """The position of the "a" or "an" that is said just before a word, across any quotes."""
        at -= 1
        while self.lower(at) in _OPENERS:
            at -= 1
        return at if self.lower(at) in ("a", "an") and self.is_ordinary(at) else None

    def all_pairs(self) -> Iterator[Pair]:
        """Each noun with the adjectives stacked before it, nearest first."""
        for noun in range(1, len(self.words)):
            if self.probability(noun, NOUN) >= LEAST_TAG_PROBABILITY:
                at = noun - 1
                while self.probability(at, ADJECTIVE) >= LEAST_TAG_PROBABILITY:
                    yield Pair(at, noun)
                    at -= 1

    def pairs(self) -> Iterator[Pair]:
        """Those that are checked: plain words, and no part of a name."""
        for pair in self.all_pairs():
            stretch = range(pair.adjective, pair.noun + 1)
            if all(self.words[at].isalpha() and self.is_ordinary(at) for at in stretch):
                yield pair
