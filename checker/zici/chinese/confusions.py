"""Confusion sets: what a written character may stand for, and how likely that slip is."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from zici.chinese.script import HAN
from zici.chinese.vocabulary import FIRST_HAN, Ids, Vocabulary

#: Only the writer knows who is meant.
PRONOUNS = ("他她它牠祂", "你妳您")
#: A pair's own record outweighs its kind's rate once the character has been used this often.
SMOOTHING = 300
#: The characters whose tables of priors are kept, at 16 KB each.
REMEMBERED = 900


class Kind(IntEnum):
    """How two characters are alike, closest first."""

    SAME_TONE = 0
    SAME_SOUND = 1
    OTHER_READING = 2
    FUZZY_SOUND = 3
    NEAR_SOUND = 4
    SHAPE = 5
    SEEN = 6
    UNLIKE = 7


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


class Confusions:
    def __init__(self, vocabulary: Vocabulary, likeness: Likeness, slips: Slips) -> None:
        self.likeness = likeness
        self.slips = slips
        self._ids, self._tokens = vocabulary.ids, len(vocabulary)
        self._sounds = {ord(c): f"{likeness.fuzzy(c)} " for c in likeness.readings}
        self._table = lru_cache(REMEMBERED)(self._tabulate)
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

    def sound(self, text: str) -> str:
        """The same for texts that an input method's fuzzy setting takes to sound the same."""
        return text.translate(self._sounds)

    def priors(self, written: str) -> NDArray[np.float16]:
        """ln P(written | intended), for each token as the intended one."""
        return self._table(written)[0]

    def slip(self, written: str, intended: int) -> tuple[float, int]:
        """The prior and the kind of one slip."""
        priors, kinds = self._table(written)
        return priors.item(intended), kinds.item(intended)

    def _tabulate(self, written: str) -> tuple[NDArray[np.float16], NDArray[np.int8]]:
        priors = np.full(self._tokens, -np.inf, dtype=np.float16)
        kinds = np.full(self._tokens, Kind.UNLIKE, dtype=np.int8)
        if HAN.match(written):
            alike, seen = self.kinds(written), self.slips.pairs.get(written, {})
            ids = [self._ids[character] for character in alike]
            chances = [
                (seen.get(c, 0) + SMOOTHING * self.slips.rates[kind])
                / (self.slips.uses.get(c, 0) + SMOOTHING)
                for c, kind in alike.items()
            ]
            priors[FIRST_HAN:] = np.log(self.slips.rates[Kind.UNLIKE])
            priors[ids], kinds[ids] = np.log(chances), list(alike.values())
            barred = next((group for group in PRONOUNS if written in group), written)
            priors[[self._ids[c] for c in barred if c in self._ids]] = -np.inf
        return priors, kinds
