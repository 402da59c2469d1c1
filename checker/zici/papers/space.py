"""The distributional space of Herbelot and Kochmar (2016), and their features."""

import numpy as np

from zici.inference.models import ModelFiles
from zici.inference.runtime import Floats

NEIGHBOURS = 10
#: A neighbour is close if its cosine is this share of the nearest one's.
CLOSE = 0.8
COMPOSITIONS = {"add": np.add, "mult": np.multiply}
COMPOSITIONAL = (
    "length",
    "cosine to noun",
    "cosine to adjective",
    "density",
    "close neighbours",
    "overlap with noun",
    "overlap with adjective",
)


class Space:
    """A row of positive mutual information with 2,000 contexts for each lemmatised content word."""

    def __init__(self, files: ModelFiles) -> None:
        archive = files.read("english-space")
        #: By word as written, in lower case. Function words have no row.
        self.rows: dict[str, int] = archive["rows"]
        vectors = archive["levels"] * np.float32(archive["step"])
        self._units: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)

    def coherence(self, rows: list[int]) -> float:
        """The mean cosine over all pairs of the words."""
        units = self._units[rows]
        return float((units @ units.T)[np.triu_indices(len(rows), 1)].mean()) if rows[1:] else 0.0

    def coherences(self, words: list[str], adjective: int, noun: int, size: int) -> list[float]:
        """COH, and COH without the adjective and without the noun, over `size` words each side."""
        before, own, after = (
            [self.rows[word] for word in part if word in self.rows]
            for part in (words[:adjective], (words[adjective], words[noun]), words[noun + 1 :])
        )
        around = before[-size:] + after[:size]
        return [self.coherence(around + kept) for kept in (own, own[1:], own[:1])]

    def compositional(self, adjective: str, noun: str, composition: str) -> list[float]:
        """The features that COMPOSITIONAL names."""
        parts = [self.rows[noun], self.rows[adjective]]
        composed = COMPOSITIONS[composition](*self._units[parts])
        length = float(np.linalg.norm(composed))
        cosines = np.vstack([composed / (length + 1e-9), self._units[parts]]) @ self._units.T
        to_parts = cosines[0, parts].tolist()
        cosines[:, parts] = -1
        nearest = np.argpartition(-cosines, NEIGHBOURS)[:, :NEIGHBOURS]
        around = cosines[0, nearest[0]]
        overlaps = [np.isin(nearest[0], other).mean() for other in nearest[1:]]
        return [
            length,
            *to_parts,
            around.mean(),
            int((cosines[0] >= CLOSE * around.max()).sum()),
            *overlaps,
        ]
