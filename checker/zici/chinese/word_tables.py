"""Read-only tables by short word, in arrays. A dictionary takes ten times the memory."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zici.chinese.vocabulary import Ids, code_points

LONGEST_WORD = 4
#: A word's key has this many bits for each character, the first highest.
_BITS = 16
_SHIFTS = _BITS * np.arange(LONGEST_WORD, dtype=np.uint64)[::-1]
_FIRST_SHIFT = _SHIFTS.item(0)
_LAST_POINT = (1 << _BITS) - 1
ABSENT = -1


class WordTable[Value](Mapping[str, Value]):
    """The words have at most `LONGEST_WORD` characters, of the Basic Multilingual Plane."""

    def __init__(self, words: NDArray[np.str_], values: Sequence[Value] | memoryview[Any]) -> None:
        self._words, self._values = words, values
        points = words.astype(f"U{LONGEST_WORD}").view(np.uint32).reshape(-1, LONGEST_WORD)
        keys = (points.astype(np.uint64) << _SHIFTS).sum(axis=1)
        self._numbers = np.argsort(keys).astype(np.int32)
        self._keys = keys[self._numbers]
        firsts = (self._keys >> _SHIFTS[0]).searchsorted(np.arange(_LAST_POINT + 2, dtype="u8"))
        # Items of a memoryview are plain numbers, which are much quicker than NumPy's own.
        self._views = self._keys.data, self._numbers.data, firsts.astype(np.int32).data

    def number_of(self, word: str) -> int:
        """Its place among the words as they were given, or `ABSENT`."""
        keys, numbers, firsts = self._views
        encoded = word.encode("utf-16-be", "surrogatepass")
        if len(encoded) > 2 * LONGEST_WORD or "\0" in word:
            return ABSENT
        key = int.from_bytes(encoded.ljust(2 * LONGEST_WORD, b"\0"))
        end = firsts[(key >> _FIRST_SHIFT) + 1]
        at = bisect_left(keys, key, firsts[key >> _FIRST_SHIFT], end)
        return numbers[at] if at < end and keys[at] == key else ABSENT

    def numbers_in(self, text: str) -> Ids:
        """`number_of` each stretch (start, length - 1) of a text."""
        points = np.full(len(text) + LONGEST_WORD, _LAST_POINT, np.uint64)  # which no word has
        points[: len(text)] = code_points(text).clip(1, _LAST_POINT)
        stretches = points[np.arange(len(text))[:, None] + np.arange(LONGEST_WORD)]
        keys = (stretches << _SHIFTS).cumsum(axis=1)
        if not len(self):
            return np.full(keys.shape, ABSENT)
        places = self._keys.searchsorted(keys)
        found = self._keys.take(places, mode="clip") == keys
        numbers: Ids = np.where(found, self._numbers.take(places, mode="clip"), ABSENT)
        return numbers

    def get[Default](self, word: str, default: Default = None) -> Value | Default:  # type: ignore[assignment]
        """Mapping's own raises and catches an error for each absent word, which is slow."""
        return default if (number := self.number_of(word)) == ABSENT else self._values[number]

    def __getitem__(self, word: str) -> Value:
        if (number := self.number_of(word)) == ABSENT:
            raise KeyError(word)
        return self._values[number]

    def __contains__(self, word: Any) -> bool:
        return self.number_of(word) != ABSENT

    def __iter__(self) -> Iterator[str]:
        return map(str, self._words)

    def __len__(self) -> int:
        return len(self._words)


class _Joined(Sequence[str]):
    def __init__(self, texts: Sequence[str]) -> None:
        self._joined = "".join(texts)
        self._bounds = np.fromiter(accumulate(map(len, texts), initial=0), np.int32).data

    def __getitem__(self, number: Any) -> Any:
        return self._joined[self._bounds[number] : self._bounds[number + 1]]

    def __len__(self) -> int:
        return len(self._bounds) - 1


def text_table(texts: Mapping[str, str]) -> WordTable[str]:
    return WordTable(np.array(list(texts), dtype=np.str_), _Joined(list(texts.values())))
