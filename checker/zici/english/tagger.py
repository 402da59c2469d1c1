"""A part-of-speech tagger: one hidden layer over a window of five words."""

import re
import zlib
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from zici.inference.models import ModelFiles
from zici.inference.runtime import Floats

#: Universal Dependencies tags, with the closed classes as one.
TAGS = ("ADJ", "NOUN", "PROPN", "VERB", "ADV", "other")
ADJECTIVE, NOUN, VERB = map(TAGS.index, ("ADJ", "NOUN", "VERB"))
ROWS, RADIUS = 30_011, 2
#: A word with its hyphens and apostrophes, a run of Chinese, or any other visible character.
TOKEN = re.compile(r"[A-Za-zÀ-ɏ\d_]+(?:[-'’][A-Za-zÀ-ɏ\d_]+)*|[\u3400-\u9fff]+|\S")
_SHAPES = ((re.compile("[A-Z]+"), "A"), (re.compile("[a-z]+"), "a"), (re.compile(r"\d+"), "0"))


def feature_rows(word: str, classes: Mapping[str, str]) -> list[int]:
    """Rows of the embedding table, the word's own first. `classes` holds WordNet's for a word."""
    lower, shape = word.lower().replace("’", "'"), word
    for pattern, mark in _SHAPES:
        shape = pattern.sub(mark, shape)
    features = (lower, lower[-2:], lower[-4:], shape[:4], classes.get(lower, ""))
    return [
        zlib.crc32(f"{number} {feature}".encode(errors="replace")) % ROWS
        for number, feature in enumerate(features)
    ]


class Tagger:
    def __init__(self, files: ModelFiles) -> None:
        self._weights = files.read("english-tagger")
        self._vector = lru_cache(maxsize=20_000)(self._embed)

    def _embed(self, word: str) -> Floats:
        rows = feature_rows(word, self._weights["classes"])
        vector: Floats = self._weights["table"][rows].sum(axis=0, dtype=np.float32)
        return vector

    def __call__(self, words: list[str]) -> Floats:
        """Probabilities (word, TAGS)."""
        w = self._weights
        vectors = np.array([self._vector(word) for word in [""] * RADIUS + words + [""] * RADIUS])
        windows = np.hstack([vectors[at : at + len(words)] for at in range(2 * RADIUS + 1)])
        hidden = np.maximum(windows @ w["hidden"] + w["hidden_bias"], 0)
        odds = np.exp(hidden @ w["output"] + w["output_bias"])
        probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
        return probabilities
