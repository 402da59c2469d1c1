"""The installed encoder: what it expects at one masked place, or its states for a tagger."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from zici.inference.archives import read_archive
from zici.inference.encoders.cache import REMEDY
from zici.inference.runtime import Floats, open_graph

#: The encoder reads this many tokens on each side of a place, or more on one if the other is short.
REACH = 16
#: Windows whose answers are kept, at up to 100 KB each. An edit changes few of a sentence's.
REMEMBERED = 128


class Encoder:
    def __init__(self, path: Path, language: str) -> None:
        archive = read_archive(path.parent, path.stem, REMEDY, prefix=f"{language}_")
        self._session = open_graph(archive.pop("network"))
        #: The mask is the token after those that are predicted.
        self._mask = self._session.get_outputs()[0].shape[-1]
        self._unknown = frozenset(archive.get("unknown", ()))
        #: For an encoder with tokens of its own.
        self.ids = {word: at for at, word in enumerate(archive.get("words", ()))}
        self._read = lru_cache(REMEMBERED)(self._run)

    def lacks(self, token: int) -> bool:
        """Whether the token is outside the published encoder's vocabulary."""
        return token in self._unknown

    def distribution(self, ids: NDArray[np.int64], at: int) -> Floats:
        """The log probability of each token at `at`. The first and last ids are marks."""
        low = max(min(at - REACH, len(ids) - 2 - 2 * REACH), 1)
        window = [ids[0], *ids[low:-1][: 2 * REACH + 1], ids[-1]]
        window[at - low + 1] = self._mask
        return self._read(tuple(window), at - low + 1)

    def states(self, ids: NDArray[np.int64], adapter: dict[str, Floats]) -> Floats:
        """Each token's state, with an adapter's factors added to the weights."""
        inputs = {"ids": ids[None], "positions": np.arange(len(ids), dtype=np.int64)}
        states: Floats = self._session.run(None, inputs | adapter)[1][0]
        return states

    def _run(self, window: tuple[int, ...], at: int) -> Floats:
        inputs = {"ids": np.array([window], np.int64), "positions": np.array([at], np.int64)}
        distribution: Floats = self._session.run(None, inputs)[0][0, 0]
        return distribution
