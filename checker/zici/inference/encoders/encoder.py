"""The installed encoder: what it expects at masked places, or what it makes of a whole sentence."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zici.errors import ModelError
from zici.inference.archives import DAMAGED
from zici.inference.encoders.cache import ENCODERS, remedy
from zici.inference.encoders.graph_file import is_whole
from zici.inference.encoders.recipe import Recipe
from zici.inference.models import ModelFiles
from zici.inference.runtime import Floats, open_graph

if TYPE_CHECKING:
    from zici.inference.encoders.tokenizer import Tokenizer

#: The encoder reads this many tokens on each side of a place, or more on one if the other is short.
RADIUS = 16
#: Windows whose answers are kept, at up to 100 KB each. An edit changes few of a sentence's.
REMEMBERED = 128


class Encoder:
    def __init__(self, files: ModelFiles, installed: Path, language: str) -> None:
        self._files, self._name = files, ENCODERS[language]
        if not is_whole(installed):
            raise ModelError(DAMAGED.filled(path=installed, remedy=remedy(language)))
        self._session = open_graph(installed)
        self._recipe = files.shared(Recipe.load, self._name)
        self._mask = len(self._recipe.rows) - 1
        self._cached_run = lru_cache(REMEMBERED)(self._run)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """For an encoder with tokens of its own. The Chinese one takes the Bi-LSTM's."""
        from zici.inference.encoders.tokenizer import Tokenizer

        return Tokenizer(self._files, self._name)

    def lacks(self, token: int) -> bool:
        """Whether the token is outside the published encoder's vocabulary."""
        return self._recipe.rows[token] == self._recipe.special["unknown"]

    def distribution(self, ids: NDArray[np.int64], at: int, radius: int = RADIUS) -> Floats:
        """The log probability of each token at `at`. The first and last ids are marks."""
        low = max(min(at - radius, len(ids) - 2 - 2 * radius), 1)
        window = [ids[0], *ids[low:-1][: 2 * radius + 1], ids[-1]]
        window[at - low + 1] = self._mask
        return self._cached_run(tuple(window), at - low + 1)

    def blanks(self, before: list[int], width: int, after: list[int]) -> Floats:
        """The log probabilities (place, token) in a row of masks, from one pass."""
        ids = [*before, *[self._mask] * width, *after]
        return self.read(ids, range(len(before), len(before) + width))[0]

    def states(self, ids: NDArray[np.int64], adapter: dict[str, Floats]) -> Floats:
        """Each token's state, with an adapter's factors added to the weights."""
        inputs = {"ids": ids[None], "positions": np.arange(len(ids), dtype=np.int64)}
        states: Floats = self._session.run(["states"], inputs | adapter)[0][0]
        return states

    def read(self, ids: ArrayLike, positions: ArrayLike) -> tuple[Floats, Floats]:
        """From one pass: log probabilities (position, word), and the last states."""
        inputs = {
            "ids": np.asarray(ids, np.int64)[None],
            "positions": np.asarray(positions, np.int64),
        }
        scores, states = self._session.run(["scores", "states"], inputs)
        return scores[0], states[0]

    def _run(self, window: tuple[int, ...], at: int) -> Floats:
        distribution: Floats = self.read(window, [at])[0][0]
        return distribution
