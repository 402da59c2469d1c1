"""What the corpus and WordNet say about adjectives, nouns and their pairs."""

from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from zici.inference.models import ModelFiles

Ids = NDArray[np.int64]
#: The two slots of a pair.
SLOTS = ADJECTIVE_SLOT, NOUN_SLOT = 0, 1


class Relation(IntFlag):
    SYNONYM = auto()
    SIMILAR = auto()  # one step away in WordNet
    COUSIN = auto()  # two steps away, and used with the same words
    STEM = auto()
    SPELLING = auto()
    DEGREE = auto()  # both say "much", or both "little"


@dataclass(frozen=True)
class Lexicon:
    """Arrays run over `words`, after the slot where they have one."""

    words: list[str]
    frequency: NDArray[np.int32]
    learner_frequency: NDArray[np.int32]
    totals: NDArray[np.int32]  # how many pairs have the word in this slot
    twins: NDArray[np.int32]  # an adjective's plain degree, a noun's other number, or itself
    plural: NDArray[np.bool_]
    takes_an: NDArray[np.bool_]
    vectors: NDArray[np.int8]  # an adjective's, times a noun's, says how well such words pair
    pair_keys: NDArray[np.uint32]  # adjective × words + noun, in order
    pair_counts: NDArray[np.uint16]
    related_bounds: NDArray[np.int32]  # word w's entries below are [bounds[w], bounds[w + 1])
    related_words: NDArray[np.uint16]
    related_how: NDArray[np.uint8]

    @classmethod
    def load(cls, files: ModelFiles) -> "Lexicon":
        return cls(**files.read("english-lexicon"))

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words)}

    def count(self, adjectives: Ids | int, nouns: Ids | int) -> Ids:
        keys = np.asarray(adjectives * len(self.words) + nouns, dtype=np.uint32)
        at = self.pair_keys.searchsorted(keys)
        found = self.pair_keys.take(at, mode="clip") == keys
        counts: Ids = self.pair_counts.take(at, mode="clip").astype(np.int64) * found
        return counts

    def count_both_numbers(self, adjectives: Ids, nouns: Ids) -> Ids:
        twins = self.twins[NOUN_SLOT][nouns].astype(np.int64)
        own, other = self.count(adjectives, np.array([nouns, twins]))
        counts: Ids = own + other * (twins != nouns)
        return counts

    def related(self, slot: int, word: int) -> dict[int, int]:
        """The words, of the same degree or number, that this one may stand for, and how."""
        entries = slice(*self.related_bounds[slot, word : word + 2])
        words, how = self.related_words[entries].tolist(), self.related_how[entries].tolist()
        return dict(zip(words, how, strict=True))
