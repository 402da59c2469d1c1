"""What a model makes of a sentence's words: which are wrong, and what was meant."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from zici.english.lexicon import END, START, Lexicon
from zici.inference.bilstm import DetectingBiLSTM, log_softmax
from zici.inference.models import ModelFiles
from zici.inference.runtime import Floats

#: The log probability of a word that a model cannot propose.
NEVER = -30.0
#: The chance that a learner writes a given word for one that is no relative of it.
UNRELATED = 3e-6


class Label(IntEnum):
    """The classes of a network's detector."""

    CORRECT = 0
    WRONG_CHOICE = 1
    #: Of spelling, inflection or grammar. These make a word look odd too, but are not shown.
    OTHER_ERROR = 2


class Opinion(NamedTuple):
    """About one word."""

    #: The log probability that it is a wrong choice.
    doubt: float
    #: If it is, the log probability that each word of the lexicon was meant.
    meant: Floats
    #: That of each word by the neighbours alone.
    expected: Floats


def noisy_channel(expected: Floats, written: int, lexicon: Lexicon) -> Opinion:
    """Bayes' rule: how well each word would fit, times the chance of writing this one for it."""
    relatives = lexicon.relatives(written)
    joint = expected + np.float32(np.log(UNRELATED))
    joint[relatives.words] = expected[relatives.words] + np.log(relatives.chances.sum(axis=1))
    joint[written] = 2 * NEVER
    meant = log_softmax(joint)
    odds = joint.max() - meant.max() - expected[written]
    return Opinion(-float(np.logaddexp(0, -odds)), meant, expected)


class Reading:
    """One pass of the Bi-LSTM."""

    def __init__(self, network: DetectingBiLSTM, ids: list[int]) -> None:
        self._network, self._ids = network, ids
        reading = network.read(np.array([START, *ids, END]))
        outputs, self._states = network.detect(reading), reading.states
        #: Log probabilities (word, Label).
        self.labels = log_softmax(outputs[:, : len(Label)])
        self._hints = outputs[:, len(Label) :]

    def opinions(self, at: int, lexicon: Lexicon) -> Mapping[str, Opinion]:
        """The detector's, and that of the language model under it."""
        hints = np.array([[0], [1]], np.float32) * self._hints[at]
        expected, meant = self._network.expected(self._states[[at, at]], hints)
        meant[self._ids[at]] = 2 * NEVER
        doubt = self.labels.item(at, Label.WRONG_CHOICE)
        return {
            "detector": Opinion(doubt, log_softmax(meant), expected),
            "bilstm": noisy_channel(expected, self._ids[at], lexicon),
        }


def load_network(files: ModelFiles) -> DetectingBiLSTM:
    return DetectingBiLSTM(files.read("english-bilstm"))
