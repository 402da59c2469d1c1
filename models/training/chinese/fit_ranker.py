"""Fit the gate, the ranker and, for the second opinion, the judge."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path

import torch
from tqdm import tqdm

from training.chinese.examples import Fold, Lessons, weight_of
from training.trees import fit_trees
from zici.chinese.candidates import Reading
from zici.chinese.default import GATE, DefaultStrategy, Investigator, Weighed
from zici.chinese.second_opinion import SecondOpinion
from zici.chinese.spelling import Spelling
from zici.inference.archives import write_archive
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Floats, Ranker

Gather = Callable[[Investigator, Reading], Weighed]


def _rows(gather: Gather, fold: Fold) -> list[tuple[Floats, bool, float]]:
    """The evidence on each candidate, whether it is the correction, and its weight."""
    investigator, examples = fold
    rows = []
    for text, target, source in tqdm(examples, desc="evidence", mininterval=5, leave=False):
        reading = Reading.of(text, investigator.model)
        for candidate, evidence in zip(*gather(investigator, reading), strict=True):
            offsets = reading.offsets[candidate.at : candidate.at + len(candidate.ids)]
            right = investigator.intended(candidate) == "".join(target[o] for o in offsets)
            rows.append((evidence, right, weight_of(source)))
    return rows


def _fit(folds: list[Fold], gather: Gather, trees: int, **options: float) -> bytes:
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        rows = chain.from_iterable(pool.map(partial(_rows, gather), folds))
        evidence, labels, weights = zip(*rows, strict=True)
    return fit_trees(evidence, labels, weights, trees, **options)


def fit_ranker(lessons: Lessons, folder: Path) -> None:
    gate = _fit([(i, e[::3]) for i, e in lessons.folds], Investigator.quick, 80, learning_rate=0.12)
    served = Ranker(gate)
    gather = partial(Investigator.gated, gate=served, least=GATE)
    write_archive(
        folder,
        "chinese-ranker",
        likeness=asdict(lessons.likeness),
        slips=asdict(lessons.slips),
        gate=gate,
        ranker=_fit(lessons.folds, gather, 600, feature_fraction=0.3),
    )


def fit_judge(lessons: Lessons, encoder: Encoder, folder: Path) -> None:
    fitted = Spelling(folder).strategy

    def gather(investigator: Investigator, reading: Reading) -> Weighed:
        first = DefaultStrategy(investigator, fitted.gate, fitted.ranker)
        return SecondOpinion(first, encoder, fitted.ranker).weigh(reading)

    judge = _fit(lessons.folds, gather, 600, feature_fraction=0.3)
    write_archive(folder, "chinese-judge", judge=judge)
