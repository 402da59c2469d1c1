"""The character Bi-LSTM."""

import numpy as np

from zici.chinese.vocabulary import Ids, Vocabulary
from zici.inference.bilstm import BiLSTM
from zici.inference.models import ModelFiles
from zici.inference.runtime import Floats


class LanguageModel(BiLSTM):
    def __init__(self, files: ModelFiles) -> None:
        super().__init__(files.read("chinese-bilstm"))
        self.vocabulary = files.shared(Vocabulary.load)

    def distributions(self, ids: Ids, positions: Ids) -> Floats:
        return self.expected(self.read_variants(ids[None], positions).states[:, 0])

    def scores(self, variants: Ids, positions: Ids) -> Floats:
        """The log probability (variant, position) of each variant's own tokens."""
        states = self.read_variants(variants, positions).states
        own = variants.T[positions].ravel()
        scores: Floats = self.expected(states.reshape(len(own), -1))[np.arange(len(own)), own]
        return scores.reshape(len(positions), -1).T
