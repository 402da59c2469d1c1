"""Put errors into clean text: those that learners make, as often as they make them, and typos."""

import copy
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from itertools import accumulate

from training.context import Context
from training.data import Data
from training.grammar.essays import Error, Essays, Labelled, load_essays
from training.grammar.points.generator import GrammarPoints, load_points
from zici.chinese.grammar.spans import LONGEST, Kind
from zici.chinese.lexicon import Lexicon
from zici.chinese.models import Counts
from zici.chinese.script import HAN

#: A word's own record of errors outweighs the general rate once it has been used this often.
SMOOTHING = 40
#: The shares of errors that are a typist's, and of wrong words that no learner was seen to write.
TYPOS, UNSEEN = 0.15, 0.35
#: The share of other sentences in which a grammar point is spoilt, if they have one.
ON_POINTS = 0.15
COMMON_WORDS = 12_000

#: The index of the first word that changes, how many do, and what is written for them.
Change = tuple[int, int, str]


def read_synonyms(data: Data, lexicon: Lexicon) -> dict[str, list[str]]:
    """The known words that share a sense in the Chinese Open WordNet, commonest first."""
    senses = defaultdict(set)
    for line in data.lines("zh.wordnet"):
        sense, _, lemma = [*line.split("\t"), "", ""][:3]
        if (word := lemma.partition("+")[0]) in lexicon.scores:
            senses[sense].add(word)
    found: dict[str, set[str]] = defaultdict(set)
    for words in senses.values():
        for word in words:
            found[word] |= words - {word}
    return {
        word: sorted(others, key=lambda other: (-lexicon.scores[other], other))
        for word, others in sorted(found.items())
        if others
    }


class ErrorGenerator:
    def __init__(
        self,
        essays: Essays,
        lexicon: Lexicon,
        synonyms: dict[str, list[str]],
        chance: random.Random,
        points: GrammarPoints | None = None,
    ) -> None:
        self._points = points
        self._lexicon, self.synonyms, self._random = lexicon, synonyms, chance
        self._uses = Counter(word for s in essays.written for word in lexicon.cut(s.text))
        self._kinds = Counter(error.kind for s in essays.written for error in s.errors)
        self._wrong: dict[str, list[str]] = defaultdict(list)  # by the word meant
        self._omitted: Counter[str] = Counter()
        self._extra: tuple[dict[str, list[str]], ...] = defaultdict(list), defaultdict(list)
        for text, errors, _ in essays.written:
            for kind, start, end, fixes in errors:
                if kind == Kind.S and fixes:
                    self._wrong[fixes[0]].append(text[start:end])
                elif kind == Kind.M:
                    self._omitted.update(fixes[:1])
                elif kind == Kind.R:
                    beside = lexicon.cut(text[:start])[-1:], lexicon.cut(text[end:])[:1]
                    for extra, words in zip(self._extra, beside, strict=True):
                        extra["".join(words)].append(text[start:end])
        self._alike = defaultdict(list)
        for word in list(lexicon.scores)[:COMMON_WORDS]:
            for character in word if len(word) <= 2 else "":
                self._alike[character].append(word)

    @classmethod
    def of(cls, context: Context, chance: random.Random) -> ErrorGenerator:
        lexicon = context.files.shared(Counts).lexicon
        essays, points = context.shared(load_essays), context.shared(load_points)
        return cls(essays, lexicon, read_synonyms(context.data, lexicon), chance, points)

    def using(self, chance: random.Random) -> ErrorGenerator:
        """The same generator, with another source of randomness."""
        other = copy.copy(self)
        other._random = chance
        return other

    def _place(self, words: list[str], times: Callable[[str], float]) -> int:
        rates = [times(word) / (self._uses[word] + SMOOTHING) + 1e-9 for word in words]
        return self._random.choices(range(len(words)), rates)[0]

    def _recorded(self, words: list[str], record: Mapping[str, list[str]]) -> tuple[int, str]:
        at = self._place(words, lambda word: len(record.get(word, ())))
        return at, self._random.choice(record.get(words[at]) or [""])

    def _selection(self, words: list[str]) -> Change:
        if self._random.random() > UNSEEN:
            at, wrong = self._recorded(words, self._wrong)
            return at, 1, wrong
        word = words[at := self._random.randrange(len(words))]
        others = self._random.choice(
            [self.synonyms.get(word), self._alike.get(self._random.choice(word))]
        )
        return at, 1, others[int(len(others) * self._random.random() ** 2)] if others else ""

    def _redundant(self, words: list[str]) -> Change:
        side = self._random.randrange(2)
        at, extra = self._recorded(words, self._extra[side])
        return at + 1 - side, 0, extra

    def _missing(self, words: list[str]) -> Change:
        return self._place(words, lambda word: self._omitted[word] + 0.1), 1, ""

    def _order(self, words: list[str]) -> Change:
        """One word moves past a few."""
        length = self._random.choice((2, 2, 2, 3, 3, 4, 5))
        at = self._random.randrange(max(len(words) - length, 1))
        moved = words[at : at + length]
        pivot = self._random.choice((1, len(moved) - 1))
        return at, len(moved), "".join(moved[pivot:] + moved[:pivot])

    def _typo(self, kind: Kind, words: list[str]) -> tuple[list[str], Change]:
        """A word or a character is doubled, or a character is dropped, or two change places."""
        if kind != Kind.R or self._random.random() < 0.4:
            words = list("".join(words))
        at = self._random.randrange(len(words))
        if kind == Kind.W:
            return words, (at, 2, "".join(words[at : at + 2][::-1]))
        return words, (at + 1, 0, words[at]) if kind == Kind.R else (at, 1, "")

    def __call__(self, text: str, typos: float = TYPOS) -> Labelled:
        """The text with one error, if one can be made."""
        on_point = self._random.random() < ON_POINTS * (1 - typos)
        if on_point and self._points and (spoilt := self._points.spoil(text, self._random)):
            return spoilt
        makers = self._selection, self._redundant, self._missing, self._order
        whole = self._lexicon.cut(text)
        kind = self._random.choices(list(Kind), [self._kinds[kind] + 1 for kind in Kind])[0]
        typo = kind != Kind.S and self._random.random() < typos
        for _ in range(4):
            words, (at, count, written) = (
                self._typo(kind, whole) if typo else (whole, makers[kind](whole))
            )
            start = [0, *accumulate(map(len, words))][at]
            meant = "".join(words[at : at + count])
            made = written != meant and (kind == Kind.M or 0 < len(written) <= LONGEST)
            if made and HAN.fullmatch(written + meant):
                error = Error(kind, start, start + len(written), (meant,))
                wrong = text[:start] + written + text[start + len(meant) :]
                return Labelled(wrong, (error,), "typo" if typo else "generated")
        return Labelled(text, (), "clean")
