"""Confusion sets: what a written character may stand for, and how likely that slip is."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from zici.chinese.vocabulary import FIRST_HAN, Ids, Vocabulary
from zici.runtime import Floats

#: Only the writer knows who is meant.
PRONOUNS = ("他她它牠祂", "你妳您")
#: A pair's own record outweighs its kind's rate once the character has been used this often.
SMOOTHING = 300


class Kind(IntEnum):
    """How two characters are alike, closest first."""

    SAME_TONE = 0
    SAME_SOUND = 1
    OTHER_READING = 2
    FUZZY_SOUND = 3
    NEAR_SOUND = 4
    SHAPE = 5
    SEEN = 6


@dataclass(frozen=True)
class Likeness:
    readings: dict[str, str]  # character: toned pinyin such as "xing4 xing1", commonest first
    blurred: dict[str, str]  # syllable: the same with z = zh, n = l, in = ing
    near: dict[str, list[str]]  # syllable: those one small step away
    shapes: dict[str, str]  # character: its look-alikes

    def syllables(self, character: str) -> list[str]:
        return [reading[:-1] for reading in self.readings.get(character, "").split()]

    def fuzzy(self, character: str) -> str:
        """The commonest reading, blurred."""
        return self.blurred.get(self.readings.get(character, "").partition(" ")[0][:-1], "")


@dataclass(frozen=True)
class Slips:
    """What writers did in the labelled training sets."""

    pairs: dict[str, dict[str, int]]  # written: intended: times
    uses: dict[str, int]  # times that a character was intended
    rates: list[float]  # the chance of one given slip, by kind


@dataclass(frozen=True)
class ConfusionSet:
    ids: Ids
    kinds: Ids
    priors: Floats  # ln P(written | intended)


class Confusions:
    def __init__(self, vocabulary: Vocabulary, likeness: Likeness, slips: Slips) -> None:
        self.likeness = likeness
        self.slips = slips
        self._ids = {character: at for at, character in enumerate(vocabulary.han, FIRST_HAN)}
        self._sets: dict[str, ConfusionSet] = {}
        self._by_usual: dict[str, list[str]] = defaultdict(list)
        self._by_any: dict[str, list[str]] = defaultdict(list)
        self._by_fuzzy: dict[str, list[str]] = defaultdict(list)
        for character in vocabulary.han:
            if syllables := likeness.syllables(character):
                self._by_usual[syllables[0]].append(character)
                self._by_usual[likeness.readings[character].split()[0]].append(character)
                self._by_fuzzy[likeness.fuzzy(character)].append(character)
            for syllable in syllables:
                self._by_any[syllable].append(character)

    def kinds(self, written: str) -> dict[str, Kind]:
        """Each known character that `written` may stand for, with its closest likeness."""
        groups: dict[Kind, list[str]] = {}
        if syllables := self.likeness.syllables(written):
            near = self.likeness.near[syllables[0]]
            groups = {
                Kind.SAME_TONE: self._by_usual[self.likeness.readings[written].split()[0]],
                Kind.SAME_SOUND: self._by_usual[syllables[0]],
                Kind.OTHER_READING: [c for s in syllables for c in self._by_any[s]],
                Kind.FUZZY_SOUND: self._by_fuzzy[self.likeness.fuzzy(written)],
                Kind.NEAR_SOUND: [c for s in near for c in self._by_usual[s]],
            }
        groups[Kind.SHAPE] = list(self.likeness.shapes.get(written, ""))
        groups[Kind.SEEN] = list(self.slips.pairs.get(written, ()))
        return {
            character: kind
            for kind, group in reversed(groups.items())
            for character in group
            if character in self._ids and character != written
        }

    def same_sound(self, written: str) -> Ids:
        """The paper's confusion set: the other characters that share any reading."""
        same = [c for c, kind in self.kinds(written).items() if kind <= Kind.OTHER_READING]
        return np.array(sorted(self._ids[c] for c in same), dtype=np.int64)

    def of(self, written: str) -> ConfusionSet:
        if written not in self._sets:
            barred = next((group for group in PRONOUNS if written in group), "")
            kinds = {c: kind for c, kind in self.kinds(written).items() if c not in barred}
            seen = self.slips.pairs.get(written, {})
            chances = [
                (seen.get(c, 0) + SMOOTHING * self.slips.rates[kind])
                / (self.slips.uses.get(c, 0) + SMOOTHING)
                for c, kind in kinds.items()
            ]
            self._sets[written] = ConfusionSet(
                np.array([self._ids[c] for c in kinds], dtype=np.int64),
                np.array(list(kinds.values()), dtype=np.int64),
                np.log(np.array(chances, dtype=np.float32)),
            )
        return self._sets[written]
