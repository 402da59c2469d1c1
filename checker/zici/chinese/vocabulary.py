"""Turn text into the token ids that the Bi-LSTM and the n-gram counts share."""

import unicodedata
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from zici.inference.models import ModelFiles
from zici.prose.marks import OBJECT

Ids = NDArray[np.int64]

START, END, RARE_HAN, LATIN, NUMBER, SYMBOL = range(6)
PUNCTUATION = ',。、;:?!“”‘’()《》【】—…·-./%"'
FIRST_HAN = SYMBOL + 1 + len(PUNCTUATION)

_SKIPPED = -1
_HAN_RANGES = ((0x3400, 0xA000), (0xF900, 0xFB00), (0x20000, 0x323B0))
_ALIKE = str.maketrans("「」『』[]〔〕〈〉•・‧–―", "“”‘’【】【】《》···——")


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def _kind(character: str) -> int:
    plain = character if character == "…" else unicodedata.normalize("NFKC", character)
    plain = plain.translate(_ALIKE)
    if character.isspace() or unicodedata.category(character) in ("Cf", "Mn"):
        return _SKIPPED
    if len(plain) == 1 and plain in PUNCTUATION:
        return SYMBOL + 1 + PUNCTUATION.index(plain)
    if plain.isdigit():
        return NUMBER
    return LATIN if plain.isalpha() or plain in (OBJECT, "_") else SYMBOL


class Vocabulary:
    """Known Han characters and punctuation get an id each; a Latin phrase or number gets one."""

    def __init__(self, han: str) -> None:
        self.han = han
        self.symbols = "\ufffd" * (SYMBOL + 1) + PUNCTUATION + han
        self.ids = {character: at for at, character in enumerate(han, FIRST_HAN)}
        self._table = np.full(_HAN_RANGES[-1][1] + 1, SYMBOL, dtype=np.int16)
        for low, high in ((0, 0x530), (0x2000, 0x2070), (0x3000, 0x3040), (0xFE00, 0x10000)):
            self._table[low:high] = [_kind(chr(point)) for point in range(low, high)]
        for low, high in _HAN_RANGES:
            self._table[low:high] = RARE_HAN
        self._table[code_points(han)] = np.arange(FIRST_HAN, len(self))

    @classmethod
    def load(cls, files: ModelFiles) -> Vocabulary:
        return cls(files.read("chinese-characters")["han"])

    def __len__(self) -> int:
        return len(self.symbols)

    def spelt(self, words: NDArray[np.str_], longest: int) -> tuple[NDArray[np.int16], Ids]:
        """The ids (word, longest) of each word, and its length, or 0 if it is not all known Han."""
        points = words.astype(f"U{longest}").view(np.uint32).reshape(-1, longest)
        ids, lengths = self._table.take(points, mode="clip"), np.count_nonzero(points, axis=1)
        return ids, lengths * (np.count_nonzero(ids >= FIRST_HAN, axis=1) == lengths)

    def encode(self, text: str) -> tuple[Ids, Ids]:
        """The ids of the text between a start and an end mark, and the offset of each."""
        ids = self._table.take(code_points(text), mode="clip")
        offsets = np.flatnonzero(ids != _SKIPPED)
        ids = np.concatenate(([START], ids[offsets], [END]))
        offsets = np.concatenate(([-1], offsets, [len(text)]))
        keep = (ids != LATIN) & (ids != NUMBER)
        keep[1:] |= ids[1:] != ids[:-1]
        return ids[keep].astype(np.int64), offsets[keep]

    def decode(self, ids: Iterable[int]) -> str:
        return "".join([self.symbols[token] for token in ids])
