"""What dictionaries list: words that the corpus may lack, and well-known mistakes."""

from typing import NamedTuple

import numpy as np

from zici.chinese.word_tables import ABSENT, text_table
from zici.inference.counts import LEVELS_PER_NAT, Keys, log_counts
from zici.inference.models import ModelFiles
from zici.inference.runtime import Floats

#: A word's level in the table is its commonness, from 1 up, plus this if it is a headword.
HEADWORD = 16


class Listed(NamedTuple):
    #: By input methods, which list phrases too. Zero is not listed.
    commonness: Floats
    #: Whether an edited dictionary has it.
    headword: np.ndarray


class Dictionary:
    def __init__(self, files: ModelFiles) -> None:
        archive = files.read("chinese-dictionary")
        self._words = archive["words"]
        #: Wrong: right. They differ in one character, or in two that touch.
        self._mistakes = text_table(archive["mistakes"])

    def mistakes_in(self, written: str) -> list[tuple[int, str]]:
        """Where each well-known mistake starts, with its correction. The shortest are first."""
        found = np.argwhere(self._mistakes.numbers_in(written).T != ABSENT).tolist()
        return [(at, self._mistakes[written[at : at + 1 + extra]]) for extra, at in found]

    def look_up(self, keys: Keys) -> Listed:
        """The keys are those of n-grams."""
        levels = log_counts(self._words, keys) * np.float32(LEVELS_PER_NAT)
        headword = levels >= HEADWORD
        return Listed(levels - np.float32(HEADWORD) * headword, headword)
