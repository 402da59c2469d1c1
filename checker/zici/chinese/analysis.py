"""One pass of the Bi-LSTM over a sentence, which spelling and grammar share."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from zici.chinese.language_model import LanguageModel
from zici.chinese.vocabulary import FIRST_HAN, RARE_HAN
from zici.inference.runtime import Floats


class Analysis:
    """Arrays run over tokens, the start and end marks included.

    Each is worked out when it is first asked for.
    """

    def __init__(self, text: str, model: LanguageModel) -> None:
        self._text, self._model = text, model
        self.ids, self.offsets = model.vocabulary.encode(text)
        #: Row i is for token i + 1.
        self.states = model.read(self.ids).states

    @cached_property
    def written(self) -> str:
        """One character for each token."""
        return "".join([" ", *map(self._text.__getitem__, self.offsets[1:-1].tolist()), " "])

    @cached_property
    def han(self) -> NDArray[np.bool_]:
        han: NDArray[np.bool_] = (self.ids >= FIRST_HAN) | (self.ids == RARE_HAN)
        return han

    @cached_property
    def distributions(self) -> Floats:
        """The vocabulary's log probabilities. Row i is for token i + 1."""
        return self._model.expected(self.states)

    @cached_property
    def scores(self) -> Floats:
        """The log probability of each token as written."""
        scores = np.zeros(len(self.ids), np.float32)
        scores[1:-1] = self.distributions[np.arange(len(self.states)), self.ids[1:-1]]
        return scores

    @cached_property
    def best(self) -> Floats:
        """That of the likeliest token in its place."""
        best = np.zeros(len(self.ids), np.float32)
        best[1:-1] = self.distributions.max(axis=1)
        return best
