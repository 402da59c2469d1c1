"""The English encoder's tokenizer, which takes a sentence word by word."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer as PublishedTokenizer

from zici.inference.encoders.recipe import Recipe
from zici.inference.models import ModelFiles

#: Words whose tokens are kept.
REMEMBERED = 10_000


def _ready_to_encode(description: str) -> Any:
    """tokenizers 1.0 has to compile it, but transformers still installs tokenizers 0.23."""
    published = PublishedTokenizer.from_str(description)
    return published.compile() if hasattr(published, "compile") else published


class Tokenizer:
    def __init__(self, files: ModelFiles, name: str) -> None:
        members = files.read(name, "tokenizer", "words")
        self._published = _ready_to_encode(members["tokenizer"])
        #: The words that the encoder scores, in the order of its scores.
        self.words: list[str] = members["words"]
        special = files.shared(Recipe.load, name).special
        self._start, self._end, self.mask = special["start"], special["end"], special["mask"]
        self._cached_encode = lru_cache(REMEMBERED)(self._encode)

    def _encode(self, word: str) -> list[int]:
        word = word.encode(errors="replace").decode()  # a lone surrogate would be refused
        ids: list[int] = self._published.encode(" " + word).ids
        return ids

    def encode_words(self, words: Iterable[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The ids between the start and end marks, and the position of each word's first."""
        ids, firsts = [self._start], []
        for word in words:
            firsts.append(len(ids))
            ids += self._cached_encode(word)
        return np.array([*ids, self._end], np.int64), np.array(firsts, np.int64)
