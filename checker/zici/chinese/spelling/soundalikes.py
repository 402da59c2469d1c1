"""Find the words and idioms that sound like a stretch of a sentence, or share half of it."""

import numpy as np
from numpy.typing import NDArray

from zici.chinese.confusions import Confusions
from zici.chinese.lexicon import Lexicon
from zici.chinese.vocabulary import Ids, Vocabulary, code_points
from zici.chinese.word_tables import LONGEST_WORD

IDIOM = 4

#: Words, by where in the sentence they would start.
Found = dict[int, list[str]]


def _keys(symbols: NDArray[np.integer]) -> NDArray[np.uint64]:
    """One number for each row of up to four 16-bit symbols."""
    digits = np.uint64(1 << 16) ** np.arange(symbols.shape[1], dtype=np.uint64)
    keys: NDArray[np.uint64] = symbols.astype(np.uint64) @ digits
    return keys


class _Index:
    """Sorted arrays, since a dictionary of lists takes ten times as long to build."""

    def __init__(self, words: NDArray[np.str_], symbols: NDArray[np.integer]) -> None:
        keys = _keys(symbols)
        order = np.argsort(keys, kind="stable")
        self._words, self._keys, self._width = words[order], keys[order], symbols.shape[1]

    def find(self, symbols: NDArray[np.integer], starts: Ids) -> Found:
        keys = _keys(symbols[starts[:, None] + np.arange(self._width)])
        lows, highs = (self._keys.searchsorted(keys, side).tolist() for side in ("left", "right"))
        found = zip(starts.tolist(), lows, highs, strict=True)
        return {start: self._words[low:high].tolist() for start, low, high in found if low < high}


class Soundalikes:
    def __init__(self, vocabulary: Vocabulary, confusions: Confusions, lexicon: Lexicon) -> None:
        self._confusions = confusions
        ids, lengths = vocabulary.spelt(lexicon.words, LONGEST_WORD)
        sounds = self._sounds(vocabulary.symbols)[ids]
        pairs, idioms = lengths == 2, lengths == IDIOM
        self._pairs = _Index(lexicon.words[pairs], sounds[pairs, :2])
        self._idioms = _Index(lexicon.words[idioms], sounds[idioms])
        self._halves = _Index(lexicon.words[idioms].repeat(2), ids[idioms].reshape(-1, 2))

    def _sounds(self, text: str) -> NDArray[np.uint16]:
        return np.minimum(code_points(self._confusions.sound(text)), 0xFFFF).astype(np.uint16)

    def pairs(self, written: str, starts: Ids) -> Found:
        """The commonest word is first."""
        return self._pairs.find(self._sounds(written), starts)

    def idioms(self, written: str, starts: Ids) -> Found:
        return self._idioms.find(self._sounds(written), starts)

    def half_idioms(self, ids: Ids, starts: Ids) -> Found:
        """Idioms that have two of the sentence's tokens as either half."""
        first, second = (self._halves.find(ids, starts + half) for half in (0, 2))
        return {
            start: first.get(start, []) + second.get(start + 2, []) for start in starts.tolist()
        }
