"""The evidence on a span, and the judge that corrects the taggers' odds by it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from zici.chinese.candidates import Reading
from zici.chinese.evidence import Counts
from zici.grammar.features import ngram_counts
from zici.grammar.fixes import GAINS, Fix
from zici.grammar.repeats import doubled
from zici.grammar.spans import Span
from zici.inference.archives import read_archive
from zici.inference.runtime import Floats, Ranker

#: The model files of the judges, without the encoder and with it.
JUDGES = "grammar-judge", "grammar-second-judge"
#: They know of no span that the taggers give a lower chance.
LEAST_CHANCE = 0.04


class Suspect(NamedTuple):
    span: Span
    fixes: list[Fix]
    #: It starts with the taggers' chance.
    evidence: list[float]


def span_evidence(
    reading: Reading, span: Span, opinions: list[Floats], fixes: list[Fix], counts: Counts
) -> list[float]:
    """`opinions` are the chances of all spans: by the taggers together, then by each of two."""
    kind, start, end = span
    written, lexicon = reading.written, counts.lexicon
    near, row = slice(max(start - 2, 0), end + 2), []
    for chances in opinions:
        own = chances.item(start, kind, max(end - start - 1, 0))
        row += [own, chances[near, kind].sum(), chances[near].sum(), own / chances[near].max()]
        row += [chances.sum(), chances.sum() / len(chances)]
    return [
        *row,
        *(fixes[0].gains if fixes else [0] * GAINS),
        fixes[0].chance if fixes else 0,
        max((fix.gains[0] for fix in fixes), default=0),
        kind,
        end - start,
        doubled(written, span),
        lexicon.scores.get(written[start:end], lexicon.unknown),
        written[start] == "一",
        *ngram_counts(reading.ids, counts.ngrams)[max(2 * start - end, 0), 1:],
        start - lexicon.word_at(written, start).start,
        end - lexicon.word_at(written, end).start,
        reading.scores[near].min(),
        reading.scores.mean(),
        min(start, 5),
        min(len(written) - end, 5),
        min(len(written), 40),
        written[-2].isalnum(),
    ]


class Judge:
    def __init__(self, folder: Path, name: str) -> None:
        self._trees = Ranker(read_archive(folder, name)["judge"])

    def __call__(self, suspects: list[Suspect]) -> list[float]:
        """The chance that each is an error with just that span."""
        evidence = np.array([suspect.evidence for suspect in suspects], dtype=np.float32)
        tagged, change = evidence[:, 0].astype(float), self._trees(evidence)
        return list((tagged * change / (tagged * change + (1 - tagged) * (1 - change))).tolist())
