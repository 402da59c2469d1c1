"""Confusion sets: what a written character may stand for, and how likely that slip is."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from zici.chinese.script import HAN
from zici.chinese.vocabulary import FIRST_HAN, Ids, Vocabulary
from zici.inference.models import ModelFiles

#: Only the writer knows who is meant.
PRONOUNS = ("他她它牠祂", "你妳您")
_BARRED = {pronoun: group for group in PRONOUNS for pronoun in group}
#: A pair's own record outweighs its kind's rate once the character has been used this often.
SMOOTHING = 300
#: The characters whose likenesses are kept, at 1.5 KB each, and whose tables are, at 27 KB.
REMEMBERED, TABULATED = 4000, 64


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


_UNLIKE = Kind.UNLIKE.value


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
class SlipCounts:
    """What writers did in the labelled training sets."""

    pairs: dict[str, dict[str, int]]  # written: intended: times
    uses: dict[str, int]  # times that a character was intended
    rates: list[float]  # the chance of one given slip, by kind


class _Sounds(dict[int, int]):
    """For `str.translate`: one private-use character for each blurred syllable."""

    def __init__(self, likeness: Likeness) -> None:
        self._likeness = likeness
        self._marks = {syllable: n for n, syllable in enumerate(likeness.blurred.values(), 0xE000)}

    def __missing__(self, point: int) -> int:
        self[point] = self._marks.get(self._likeness.fuzzy(chr(point)), point)
        return self[point]


class Confusions:
    def __init__(self, vocabulary: Vocabulary, likeness: Likeness, slips: SlipCounts) -> None:
        self.likeness, self.slips, self._vocabulary = likeness, slips, vocabulary
        self._sounds, self._rates = _Sounds(likeness), np.array(slips.rates)
        self._sparse = lru_cache(REMEMBERED)(self._alike)
        self._table = lru_cache(TABULATED)(self._tabulate)
        self._uses = np.array([slips.uses.get(symbol, 0) for symbol in vocabulary.symbols])
        priors = np.full(len(vocabulary), -np.inf, dtype=np.float32)
        priors[FIRST_HAN:] = np.log(self._rates[_UNLIKE:]).astype(np.float16)
        self._unlike = priors, np.full(len(vocabulary), _UNLIKE, dtype=np.int8)
        groups: dict[tuple[Kind, str], list[int]] = defaultdict(list)
        for character, token in vocabulary.ids.items():
            if readings := likeness.readings.get(character, "").split():
                groups[Kind.SAME_TONE, readings[0]].append(token)
                groups[Kind.SAME_SOUND, readings[0][:-1]].append(token)
                groups[Kind.FUZZY_SOUND, likeness.blurred.get(readings[0][:-1], "")].append(token)
            for reading in readings:
                groups[Kind.OTHER_READING, reading[:-1]].append(token)
        self._groups = {key: np.array(tokens) for key, tokens in groups.items()}

    @classmethod
    def load(cls, files: ModelFiles, vocabulary: Vocabulary) -> "Confusions":
        archive = files.read("chinese-confusions")
        return cls(vocabulary, Likeness(**archive["likeness"]), SlipCounts(**archive["slips"]))

    def _tokens(self, characters: Iterable[str]) -> list[int]:
        ids = self._vocabulary.ids
        return [ids[character] for character in characters if character in ids]

    def _kinds(self, written: str) -> NDArray[np.int8]:
        """For each token, its closest likeness. The closer overwrite the looser."""
        likeness, kinds = self.likeness, self._unlike[1].copy()
        kinds[self._tokens(self.slips.pairs.get(written, ()))] = Kind.SEEN.value
        kinds[self._tokens(likeness.shapes.get(written, ""))] = Kind.SHAPE.value
        if syllables := likeness.syllables(written):
            for kind, group, sounds in (
                (Kind.NEAR_SOUND, Kind.SAME_SOUND, likeness.near[syllables[0]]),
                (Kind.FUZZY_SOUND, Kind.FUZZY_SOUND, [likeness.fuzzy(written)]),
                (Kind.OTHER_READING, Kind.OTHER_READING, syllables),
                (Kind.SAME_SOUND, Kind.SAME_SOUND, syllables[:1]),
                (Kind.SAME_TONE, Kind.SAME_TONE, likeness.readings[written].split()[:1]),
            ):
                for sound in sounds:
                    if (group, sound) in self._groups:
                        kinds[self._groups[group, sound]] = kind.value
        kinds[self._tokens(written)] = _UNLIKE
        return kinds

    def kinds(self, written: str) -> dict[str, Kind]:
        """Each known character that `written` may stand for, with its closest likeness."""
        kinds, symbols = self._kinds(written), self._vocabulary.symbols
        return {symbols[n]: Kind(kinds[n]) for n in np.flatnonzero(kinds != _UNLIKE).tolist()}

    def same_sound(self, written: str) -> Ids:
        """The paper's confusion set: the other characters that share any reading."""
        return np.flatnonzero(self._kinds(written) <= Kind.OTHER_READING).astype(np.int64)

    def sound(self, text: str) -> str:
        """As long as the text, and the same for texts that sound the same to fuzzy pinyin."""
        return text.translate(self._sounds)

    def priors(self, written: str) -> NDArray[np.float32]:
        """ln P(written | intended), for each token as the intended one."""
        return self._table(written)[0]

    def slip(self, written: str, intended: int) -> tuple[float, int]:
        """The prior and the kind of one slip."""
        priors, kinds = self._table(written)
        return priors.item(intended), kinds.item(intended)

    def _alike(
        self, written: str
    ) -> tuple[NDArray[np.int16], NDArray[np.int8], NDArray[np.float16]]:
        """The tokens with any likeness, with their kinds and priors."""
        ids, kinds = self._vocabulary.ids, self._kinds(written)
        alike = (kinds != _UNLIKE).nonzero()[0]
        times = SMOOTHING * self._rates.take(kinds[alike])
        if seen := {ids[c]: n for c, n in self.slips.pairs.get(written, {}).items() if c in ids}:
            times[alike.searchsorted(list(seen))] += list(seen.values())
        priors = np.log(times / (self._uses[alike] + SMOOTHING))
        return alike.astype(np.int16), kinds[alike], priors.astype(np.float16)

    def _tabulate(self, written: str) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        priors, kinds = self._unlike[0].copy(), self._unlike[1].copy()
        if HAN.match(written):
            alike, own_kinds, own_priors = self._sparse(written)
            priors.put(alike, own_priors)
            kinds.put(alike, own_kinds)
            for token in self._tokens(_BARRED.get(written, written)):
                priors[token] = -np.inf
        else:
            priors[:] = -np.inf
        return priors, kinds
