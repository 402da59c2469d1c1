"""Find the adjective-noun pairs of a sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from zici.english.tagger import ADJECTIVE, NOUN, TOKEN, Tagger

#: A wrong word confuses the tagger, so a doubtful tag is left for the ranker to weigh.
LEAST_TAG_PROBABILITY = 0.25
_OPENERS = set("\"'“‘*")


class Pair(NamedTuple):
    adjective: int  # positions in `Sentence.words`
    noun: int


class Sentence:
    def __init__(self, text: str, tagger: Tagger) -> None:
        tokens = list(TOKEN.finditer(text))
        self.spans = [token.span() for token in tokens]
        self.words = [token[0] for token in tokens]
        self.tags: list[list[float]] = tagger(self.words).tolist()

    def lower(self, at: int) -> str:
        return self.words[at].lower() if 0 <= at < len(self.words) else ""

    def chance(self, at: int, tag: int) -> float:
        return self.tags[at][tag] if 0 <= at < len(self.words) else 0.0

    def _ordinary(self, at: int) -> bool:
        """A capital marks a name or a title, except on the first word."""
        word = self.words[at]
        return word.islower() or (word.istitle() and not any(map(str.isalnum, self.words[:at])))

    def _may_be(self, at: int, tag: int) -> bool:
        likely = self.chance(at, tag) >= LEAST_TAG_PROBABILITY
        return likely and self.words[at].isalpha() and self._ordinary(at)

    def article_before(self, at: int) -> int | None:
        """The position of the "a" or "an" that is said just before a word, across any quotes."""
        at -= 1
        while self.lower(at) in _OPENERS:
            at -= 1
        return at if self.lower(at) in ("a", "an") and self._ordinary(at) else None

    def pairs(self) -> Iterator[Pair]:
        """Each noun with the adjectives stacked before it, nearest first."""
        for noun in range(1, len(self.words)):
            if self._may_be(noun, NOUN):
                at = noun - 1
                while self._may_be(at, ADJECTIVE):
                    yield Pair(at, noun)
                    at -= 1
