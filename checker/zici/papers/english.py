"""The published English systems: an RBF support vector machine on topic coherence."""

from typing import NamedTuple

import numpy as np

from zici.english.pairs import Pair, Sentence
from zici.english.tagger import Tagger
from zici.findings import Flag, Reason
from zici.inference.models import ModelSet
from zici.inference.runtime import Floats
from zici.papers.space import COMPOSITIONAL, COMPOSITIONS, Space
from zici.pipeline.check import SentenceCheck
from zici.pipeline.options import Options

#: The direct combination takes the cosine to the noun and the neighbourhood features.
_COMBINED = [name for name in COMPOSITIONAL if name not in ("length", "cosine to adjective")]


def features(space: Space, words: list[str], pair: Pair, profile: str, size: int) -> list[float]:
    """All but the adjective itself, which the machine takes apart."""
    row = space.coherences(words, *pair, size)
    for composition in COMPOSITIONS if profile == "paper2" else ():
        values = space.compositional(words[pair.adjective], words[pair.noun], composition)
        named = dict(zip(COMPOSITIONAL, values, strict=True))
        row += [named[name] for name in _COMBINED]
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


class PublishedEnglishCheck(SentenceCheck):
    """These systems only detect, so a flag has no fix. Its confidence comes from the margin."""

    def __init__(self, models: ModelSet) -> None:
        super().__init__(models)
        self._tagger, self._space = models.files.shared(Tagger), models.files.shared(Space)
        self._machines = models.files.read("english-machines")

    def run(self, text: str, options: Options) -> list[Flag]:
        sentence, profile, size = (
            Sentence(text, self._tagger),
            options.profile,
            options.context_size,
        )
        machine = Machine(*(self._machines[f"{profile}_{size}_{name}"] for name in Machine._fields))
        words, rows = [word.lower() for word in sentence.words], self._space.rows
        flags: list[Flag] = []
        for pair in sentence.pairs():
            start, end = sentence.spans[pair.adjective][0], sentence.spans[pair.noun][1]
            adjacent, free = pair.noun == pair.adjective + 1, not flags or flags[-1].end <= start
            if adjacent and free and all(words[at] in rows for at in pair):
                row = features(self._space, words, pair, profile, size)
                if (margin := machine.margin(row, rows[words[pair.adjective]])) > 0:
                    reason = Reason("improbable", " ".join(words[at] for at in pair), "")
                    confidence = 1 / (1 + float(np.exp(-margin)))
                    flags.append(Flag(start, end, "en-adjective-noun", reason, confidence, ()))
        return flags
