"""A Bi-LSTM language model, and the same with a detector of errors, served in int8."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zici.inference.runtime import Floats, open_graph

Ids = NDArray[np.int64]


class Reading(NamedTuple):
    """Arrays run over the wanted tokens."""

    states: Floats
    #: Those of the tokens as written, which a detector reads in place of a softmax.
    logits: Floats


class BiLSTM:
    """Quantisation looks at a whole batch, so a call never mixes unrelated sentences."""

    def __init__(self, members: Mapping[str, Any]) -> None:
        self._network, self._softmax = (
            open_graph(members["network"]),
            open_graph(members["softmax"]),
        )
        self._guess = slice(-2 * members["size"]["embedding"], -members["size"]["embedding"])

    def read_variants(self, variants: Ids, positions: Ids) -> Reading:
        """Ids (variant, token), with both marks, to arrays (position, variant)."""
        inputs = {"ids": np.ascontiguousarray(variants.T), "positions": positions - 1}
        return Reading(*self._network.run(None, inputs))

    def read(self, ids: Ids) -> Reading:
        """For each token between the two marks."""
        states, logits = self.read_variants(ids[None], np.arange(1, len(ids) - 1))
        return Reading(states[:, 0], logits[:, 0])

    def expected(self, states: Floats, hints: Floats | float = 0) -> Floats:
        """For each state, the log probability of every token. Hints add to what it guesses."""
        scores: Floats = self._softmax.run(None, {"guess": states[:, self._guess] + hints})[0]
        return scores


class DetectingBiLSTM(BiLSTM):
    def __init__(self, members: Mapping[str, Any]) -> None:
        super().__init__(members)
        self._detector = open_graph(members["detector"])

    def detect(self, reading: Reading) -> Floats:
        """The detector's outputs for each token of a whole sentence."""
        outputs: Floats = self._detector.run(None, reading._asdict())[0]
        return outputs


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    scores: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return scores
