"""The character Bi-LSTM, served in int8."""

from pathlib import Path

import numpy as np

from zici.archives import read_archive
from zici.chinese.vocabulary import Ids, Vocabulary
from zici.runtime import Floats, open_graph


class LanguageModel:
    """Quantisation looks at a whole batch, so a call never mixes unrelated sentences."""

    def __init__(self, folder: Path) -> None:
        archive = read_archive(folder, "chinese-bilstm")
        self.vocabulary = Vocabulary(archive["han"])
        self._session = open_graph(archive["network"])

    def _run(self, ids: Ids, positions: Ids) -> Floats:
        inputs = {"ids": np.ascontiguousarray(ids.T), "positions": positions - 1}
        distributions: Floats = self._session.run(None, inputs)[0]
        return distributions

    def distributions(self, ids: Ids) -> Floats:
        """Log probabilities (token, vocabulary) for each token between the two marks."""
        return self._run(ids[None], np.arange(1, len(ids) - 1))[:, 0]

    def scores(self, variants: Ids, positions: Ids) -> Floats:
        """The log probability (variant, position) of each variant's own tokens."""
        own = variants.T[positions, :, None]
        return np.take_along_axis(self._run(variants, positions), own, axis=2)[:, :, 0].T
