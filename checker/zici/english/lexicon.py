"""What the corpora, WordNet and learners' corrections say about English words."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, IntFlag, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zici.inference.counts import Keys, log_counts
from zici.inference.models import ModelFiles
from zici.inference.runtime import Floats
from zici.prose.marks import OBJECT

Ids = NDArray[np.int64]

#: The lexicon starts with the marks of a sentence, and with classes for the words that it lacks.
START, END = 0, 1
ENDINGS = ("ing", "ed", "ly", "s", "")
CLASSES = ("<s>", "</s>", "<name>", "<number>", "<symbol>", "<->", *(f"<{e}>" for e in ENDINGS))
_PLAIN = str.maketrans("’‘“”—–", "''\"\"--")


class Part(IntEnum):
    """The parts of speech that are checked."""

    ADJECTIVE = 0
    NOUN = 1
    VERB = 2
    PREPOSITION = 3


class Form(IntFlag):
    BASE = auto()
    S = auto()
    ING = auto()
    PAST = auto()
    PARTICIPLE = auto()
    ER = auto()
    EST = auto()


class Relation(IntFlag):
    SYNONYM = auto()
    SIMILAR = auto()  # one step away in WordNet
    COUSIN = auto()  # two steps away, and used with the same words
    STEM = auto()
    SPELLING = auto()
    DEGREE = auto()  # both say "much", or both "little"


class Relatives(NamedTuple):
    """The words that one may stand for. Each has its inflection."""

    words: NDArray[np.uint16]
    parts: NDArray[np.uint8]
    relations: NDArray[np.uint8]
    #: How often teachers made that correction, in any inflection.
    times: NDArray[np.uint16]
    #: The chance that a learner who means it writes the other: by that record, and by its relation.
    chances: NDArray[np.float32]


def plain(words: Sequence[str]) -> list[str]:
    """With ASCII quotes and dashes, and in lower case if the whole sentence is in capitals."""
    text = " ".join(words).translate(_PLAIN)
    return (text.capitalize() if text.isupper() else text).split(" ") if words else []


def _class_of(word: str) -> str:
    if word[0].isdigit():
        return "<number>"
    if word[0].isupper() or word == OBJECT:
        return "<name>"
    if not word[0].isalpha():
        return "<symbol>"
    return "<->" if "-" in word else f"<{next(e for e in ENDINGS if word.endswith(e))}>"


def pair_keys(first: ArrayLike, second: ArrayLike) -> Keys:
    keys: Keys = (np.asarray(first, np.uint64) << np.uint64(20)) + np.asarray(second, np.uint64)
    return keys


@dataclass(frozen=True)
class Lexicon:
    """Arrays run over `words`, after the part of speech where they have one."""

    words: list[str]
    #: The logarithm of how often the books use it.
    commonness: Floats
    #: The share of those uses that are as this part.
    shares: NDArray[np.float16]
    #: Zero if it is never this part.
    forms: NDArray[np.uint8]
    #: A number that it shares with its other inflections.
    lemmas: NDArray[np.uint16]
    #: A noun's other number, or else the word itself.
    other_number: NDArray[np.uint16]
    takes_an: NDArray[np.bool_]
    #: Count tables of adjacent words: in books, and for rarer adjective-noun pairs in a corpus.
    book_pairs: NDArray[np.uint16]
    corpus_pairs: NDArray[np.uint16]
    #: Word w's entries in the arrays below are [bounds[w], bounds[w + 1]).
    relative_bounds: NDArray[np.int32]
    relative_words: NDArray[np.uint16]
    relative_parts: NDArray[np.uint8]
    relative_relations: NDArray[np.uint8]
    relative_times: NDArray[np.uint16]
    relative_chances: NDArray[np.float32]

    @classmethod
    def load(cls, files: ModelFiles) -> Lexicon:
        return cls(**files.read("english-lexicon"))

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words)}

    def encode(self, words: Sequence[str]) -> list[int]:
        """The ids of a sentence's `plain` words, without the marks."""
        ids = self.ids
        found = [ids.get(word) or ids[_class_of(word)] for word in words]
        if (first := next((at for at, w in enumerate(words) if w[0].isalnum()), None)) is not None:
            found[first] = ids.get(words[first].lower(), found[first])
        return found

    def relatives(self, word: int) -> Relatives:
        own = slice(*self.relative_bounds[word : word + 2])
        return Relatives(
            self.relative_words[own],
            self.relative_parts[own],
            self.relative_relations[own],
            self.relative_times[own],
            self.relative_chances[own],
        )

    def can_replace(self, part: int, word: int, others: Ids | slice) -> NDArray[np.bool_]:
        """Which of the others are another word of this part of speech, in the same inflection."""
        forms, lemmas = self.forms[part], self.lemmas[part]
        fits: NDArray[np.bool_] = (forms[others] & forms[word] > 0) & (
            lemmas[others] != lemmas[word]
        )
        return fits

    def in_books(self, first: ArrayLike, second: ArrayLike) -> Floats:
        """The log count of each pair of adjacent words. Zero is too rare to be listed."""
        return log_counts(self.book_pairs, pair_keys(first, second))

    def as_pair(self, adjectives: ArrayLike, nouns: ArrayLike) -> Floats:
        """The log count of each adjective-noun pair by either table, in any degree and number."""
        nouns, adjectives = np.broadcast_arrays(nouns, adjectives)
        plain = self.lemmas[Part.ADJECTIVE, adjectives]
        keys = pair_keys([adjectives, adjectives, plain], [nouns, self.other_number[nouns], nouns])
        both = np.maximum(log_counts(self.book_pairs, keys), log_counts(self.corpus_pairs, keys))
        highest: Floats = both.max(axis=0)
        return highest
