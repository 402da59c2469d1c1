"""The published English systems: an RBF support vector machine on topic coherence."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from zici.english.pairs import Pair, Sentence
from zici.english.space import COMPOSITIONAL, COMPOSITIONS, Space
from zici.inference.archives import read_archive
from zici.inference.runtime import Floats

#: The direct combination takes the cosine to the noun and the neighbourhood features.
_COMBINED = [
    n for n, name in enumerate(COMPOSITIONAL) if name not in ("length", "cosine to adjective")
]


def features(space: Space, words: list[str], pair: Pair, profile: str, size: int) -> list[float]:
    """All but the adjective itself, which the machine takes apart."""
    row = space.coherences(words, *pair, size)
    for composition in COMPOSITIONS if profile == "paper2" else ():
        found = space.compositional(words[pair.adjective], words[pair.noun], composition)
        row += [found[n] for n in _COMBINED]
    return row


class Machine(NamedTuple):
    """A fitted SVM. The adjective counts as a one-hot vector, of which only the index is kept."""

    mean: Floats
    scale: Floats
    vectors: Floats
    adjectives: Floats
    weights: Floats
    gamma_and_bias: Floats

    def margin(self, row: list[float], adjective: int) -> float:
        """Above zero for an error."""
        gamma, bias = self.gamma_and_bias
        distances = (((row - self.mean) / self.scale - self.vectors) ** 2).sum(axis=1)
        return float(
            self.weights @ np.exp(-gamma * (distances + 2 * (self.adjectives != adjective))) + bias
        )


class PublishedSystems:
    def __init__(self, models: Path) -> None:
        self._space, self._archive = Space(models), read_archive(models, "english-machines")

    def errors(self, sentence: Sentence, profile: str, size: int) -> Iterator[tuple[Pair, float]]:
        """Each adjacent pair that is classed as wrong, with a confidence from its margin."""
        machine = Machine(*(self._archive[f"{profile}_{size}_{name}"] for name in Machine._fields))
        words, rows = [word.lower() for word in sentence.words], self._space.rows
        free = 0  # findings must not overlap
        for pair in sentence.pairs():
            if free <= pair.adjective == pair.noun - 1 and all(words[at] in rows for at in pair):
                row = features(self._space, words, pair, profile, size)
                if (margin := machine.margin(row, rows[words[pair.adjective]])) > 0:
                    free = pair.noun + 1
                    yield pair, 1 / (1 + float(np.exp(-margin)))
