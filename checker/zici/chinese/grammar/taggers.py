"""The two taggers. Each gives every token of a sentence the outputs that `spans` explains."""

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.grammar.tagger_inputs import tagger_inputs
from zici.chinese.models import Counts
from zici.chinese.vocabulary import Ids
from zici.inference.encoders.adapters import unpacked
from zici.inference.encoders.encoder import Encoder
from zici.inference.models import ModelFiles
from zici.inference.runtime import Floats, open_graph

TAGGER, ADAPTER = "grammar-tagger", "grammar-adapter"
#: The encoder tags a long sentence in pieces, and reads this much further on each side of one.
PIECE, MARGIN = 94, 16


class Tagger:
    def __init__(self, files: ModelFiles) -> None:
        self._session = open_graph(files.read(TAGGER)["network"])
        self._counts = files.shared(Counts)

    def __call__(self, analysis: Analysis) -> Floats:
        features = tagger_inputs(analysis, self._counts)
        inputs = {"ids": analysis.ids[:, None], "features": features[:, None]}
        outputs: Floats = self._session.run(None, inputs)[0][:, 0]
        return outputs


class EncoderTagger:
    def __init__(self, files: ModelFiles) -> None:
        self._adapter = unpacked(files.read(ADAPTER))
        self._weight, self._bias = self._adapter.pop("tags_weight"), self._adapter.pop("tags_bias")

    def __call__(self, ids: Ids, encoder: Encoder) -> Floats:
        pieces = []
        step = PIECE if len(ids) > PIECE + 2 * MARGIN else len(ids)
        for start in range(0, len(ids), step):
            low, high = max(start - MARGIN, 0), min(start + step + MARGIN, len(ids))
            window = np.concatenate([ids[:1], ids[low + 1 : high - 1], ids[-1:]])
            pieces.append(encoder.states(window, self._adapter)[start - low :][:step])
        outputs: Floats = np.concatenate(pieces) @ self._weight.T + self._bias
        return outputs
