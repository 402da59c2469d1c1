"""Confusion sets: what a written character may stand for, and how likely that slip is."""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zici.chinese.script import HAN
from zici.chinese.vocabulary import FIRST_HAN, Ids, Vocabulary
from zici.chinese.word_tables import text_table
from zici.inference.counts import Keys, log_counts
from zici.inference.models import ModelFiles

#: Only the writer knows who is meant.
PRONOUNS = ("他她它牠祂", "你妳您")
_BARRED = {pronoun: group for group in PRONOUNS for pronoun in group}
#: A pair's own record outweighs its kind's rate once the character has been used this often.
SMOOTHING = 300
#: The characters whose likenesses are kept, at 2 KB each.
REMEMBERED = 1500
#: A typo is also counted together with so many characters before and after it.
NEIGHBOURS = ((1, 0), (0, 1), (1, 1), (2, 0), (0, 2))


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
    readings: Mapping[str, str]  # character: toned pinyin such as "xing4 xing1", commonest first
    blurred: dict[str, str]  # syllable: the same with z = zh, n = l, in = ing
    near: dict[str, list[str]]  # syllable: those one small step away
    shapes: Mapping[str, str]  # character: its look-alikes
    listed: Mapping[str, str]  # character: those that a published list says it is taken for

    def syllables(self, character: str) -> list[str]:
        return [reading[:-1] for reading in self.readings.get(character, "").split()]

    def fuzzy(self, character: str) -> str:
        """The commonest reading, blurred."""
        return self.blurred.get(self.readings.get(character, "").partition(" ")[0][:-1], "")


@dataclass(frozen=True)
class SlipCounts:
    """What writers did in the labelled training sets."""

    #: Written: intended: times. Each is a character or two, or empty for one too many or too few.
    pairs: dict[str, dict[str, int]]
    uses: dict[str, int]  # times that a character was intended
    rates: list[float]  # the chance of one given slip, by kind
    #: The chance at any one character that it is "doubled", "dropped" or "swapped" with the next.
    keystrokes: dict[str, float]


class Alike(NamedTuple):
    """The tokens that a written character may stand for, in order."""

    tokens: NDArray[np.int16]
    kinds: NDArray[np.int8]
    #: ln P(written | intended)
    priors: NDArray[np.float32]


def context_keys(before: str, old: str, new: str, after: str) -> Keys:
    """A typo's keys in the count table, one for each of NEIGHBOURS."""
    described = (f"{before[::-1][:left]}[{old}>{new}]{after[:right]}" for left, right in NEIGHBOURS)
    keys = [zlib.crc32(text.encode("utf-8", "surrogatepass")) for text in described]
    return np.array(keys, dtype=np.uint64)


class _Sounds(dict[int, int]):
    """For `str.translate`: one private-use character for each blurred syllable."""

    def __init__(self, likeness: Likeness) -> None:
        self._likeness = likeness
        self._marks = {syllable: n for n, syllable in enumerate(likeness.blurred.values(), 0xE000)}

    def __missing__(self, point: int) -> int:
        self[point] = self._marks.get(self._likeness.fuzzy(chr(point)), point)
        return self[point]


class Confusions:
    def __init__(
        self, vocabulary: Vocabulary, likeness: Likeness, slips: SlipCounts, contexts: np.ndarray
    ) -> None:
        """`contexts` is the count table of typos with their neighbours."""
        self.likeness, self.slips, self._vocabulary = likeness, slips, vocabulary
        self._sounds, self._rates = _Sounds(likeness), np.array(slips.rates)
        self._contexts, self.alike = contexts, lru_cache(REMEMBERED)(self._alike)
        self._uses = np.array([slips.uses.get(symbol, 0) for symbol in vocabulary.symbols])
        self._all_uses = sum(slips.uses.values())
        #: The log priors of a slip with no likeness, of a swap, and of dropping each token.
        self.unlike_prior = math.log(slips.rates[_UNLIKE])
        self.swapped = math.log(slips.keystrokes["swapped"])
        times = [slips.pairs.get("", {}).get(symbol, 0) for symbol in vocabulary.symbols]
        expected = np.array(times) + 1
        self.dropped = np.log(expected / (self._uses + 1 / slips.keystrokes["dropped"])).astype(
            "f4"
        )
        self.dropped[:FIRST_HAN] = -np.inf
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
    def load(cls, files: ModelFiles, vocabulary: Vocabulary) -> Confusions:
        archive = files.read("chinese-confusions")
        tables = archive["likeness"]
        tables |= {name: text_table(tables[name]) for name in ("readings", "shapes", "listed")}
        likeness, slips = Likeness(**tables), SlipCounts(**archive["slips"])
        return cls(vocabulary, likeness, slips, archive["contexts"])

    def _tokens(self, characters: Iterable[str]) -> list[int]:
        ids = self._vocabulary.ids
        return [ids[character] for character in characters if character in ids]

    def _kinds(self, written: str) -> NDArray[np.int8]:
        """For each token, its closest likeness. The closer overwrite the looser."""
        likeness, kinds = self.likeness, np.full(len(self._vocabulary), _UNLIKE, dtype=np.int8)
        kinds[self._tokens(likeness.listed.get(written, ""))] = Kind.SEEN.value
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

    def slip(self, written: str, intended: int) -> tuple[float, int]:
        """The log prior and the kind of one slip."""
        tokens, kinds, priors = self.alike(written)
        at = tokens.searchsorted(np.int16(intended))
        if at < len(tokens) and tokens.item(at) == intended:
            return priors.item(at), kinds.item(at)
        barred = self._vocabulary.symbols[intended] in _BARRED.get(written, written)
        possible = intended >= FIRST_HAN and HAN.match(written) and not barred
        return self.unlike_prior if possible else -math.inf, _UNLIKE

    def extra(self, text: str, repeated: bool) -> float:
        """The log prior of typing this text by accident, in any one place."""
        if repeated:
            return math.log(self.slips.keystrokes["doubled"])
        # One that was never seen is likelier the commoner its characters are.
        unseen = math.prod((self.slips.uses.get(c, 0) + 1) / self._all_uses for c in text)
        times = self.slips.pairs.get(text, {}).get("", 0) + SMOOTHING * unseen
        return math.log(times / self._all_uses)

    def seen(self, before: str, old: str, new: str, after: str) -> list[float]:
        """How often writers made this typo beside the same characters, for each of NEIGHBOURS."""
        times: list[float] = log_counts(
            self._contexts, context_keys(before, old, new, after)
        ).tolist()
        return times

    def _alike(self, written: str) -> Alike:
        kinds, ids = self._kinds(written), self._vocabulary.ids
        kinds[self._tokens(_BARRED.get(written, ""))] = _UNLIKE
        tokens, times = np.flatnonzero(kinds != _UNLIKE), np.zeros(len(kinds))
        seen = {ids[c]: n for c, n in self.slips.pairs.get(written, {}).items() if c in ids}
        times[list(seen)] = list(seen.values())
        expected = times[tokens] + SMOOTHING * self._rates.take(kinds[tokens])
        priors = np.log(expected / (self._uses[tokens] + SMOOTHING))
        return Alike(tokens.astype(np.int16), kinds[tokens], priors.astype(np.float32))
