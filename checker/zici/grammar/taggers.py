"""The two taggers. Each gives every token of a sentence the outputs that `spans` explains."""

from pathlib import Path

import numpy as np

from zici.chinese.candidates import Reading
from zici.chinese.evidence import Counts
from zici.grammar.features import token_features
from zici.inference.archives import read_archive
from zici.inference.encoders.adapters import unpacked
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Floats, open_graph

TAGGER, ADAPTER = "grammar-tagger", "grammar-adapter"
#: The encoder tags a long sentence in pieces, and reads this much further on each side of one.
PIECE, MARGIN = 94, 16


class Tagger:
    def __init__(self, folder: Path, counts: Counts) -> None:
        self._session, self._counts = open_graph(read_archive(folder, TAGGER)["network"]), counts

    def __call__(self, reading: Reading) -> Floats:
        features = token_features(reading, self._counts)
        inputs = {"ids": reading.ids[:, None], "features": features[:, None]}
        outputs: Floats = self._session.run(None, inputs)[0][:, 0]
        return outputs


class EncoderTagger:
    def __init__(self, folder: Path) -> None:
        self._adapter = unpacked(read_archive(folder, ADAPTER))
        self._weight, self._bias = self._adapter.pop("tags_weight"), self._adapter.pop("tags_bias")

    def __call__(self, reading: Reading, encoder: Encoder) -> Floats:
        ids, pieces = reading.ids, []
        step = PIECE if len(ids) > PIECE + 2 * MARGIN else len(ids)
        for start in range(0, len(ids), step):
            low, high = max(start - MARGIN, 0), min(start + step + MARGIN, len(ids))
            window = np.concatenate([ids[:1], ids[low + 1 : high - 1], ids[-1:]])
            pieces.append(encoder.states(window, self._adapter)[start - low :][:step])
        outputs: Floats = np.concatenate(pieces) @ self._weight.T + self._bias
        return outputs
