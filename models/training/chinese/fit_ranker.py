"""Fit the gate, the ranker and, for the second opinion, the judge."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from training.chinese.examples import Lessons, weight_of
from training.trees import fit_trees
from zici.archives import write_archive
from zici.chinese.candidates import Reading
from zici.chinese.checker import ChineseChecker
from zici.chinese.default import GATE, DefaultStrategy, Investigator, Weighed
from zici.chinese.second_opinion import SecondOpinion
from zici.opinion.encoder import Encoder
from zici.runtime import Floats, Ranker

Gather = Callable[[Investigator, Reading], Weighed]


def rows(
    lessons: Lessons, gather: Gather, every: int = 1
) -> tuple[Floats, list[bool], list[float]]:
    """The evidence on each candidate, whether it is the correction, and its weight."""
    evidence, labels, weights = [], [], []
    work = [(judge, e) for judge, examples in lessons.folds for e in examples[::every]]
    for investigator, (text, target, source) in tqdm(work, desc="evidence", mininterval=2):
        reading = Reading.of(text, investigator.model)
        candidates, found = gather(investigator, reading)
        if candidates:
            evidence.append(found)
        for candidate in candidates:
            offsets = reading.offsets[candidate.at : candidate.at + len(candidate.ids)]
            labels.append(investigator.intended(candidate) == "".join(target[o] for o in offsets))
            weights.append(weight_of(source))
    return np.concatenate(evidence), labels, weights


def fit_ranker(lessons: Lessons, folder: Path) -> None:
    gate = fit_trees(*rows(lessons, Investigator.quick, every=3), trees=80, learning_rate=0.12)
    served = Ranker(gate)
    found = rows(lessons, lambda investigator, reading: investigator.gated(reading, served, GATE))
    write_archive(
        folder,
        "chinese-ranker",
        likeness=asdict(lessons.likeness),
        slips=asdict(lessons.slips),
        gate=gate,
        ranker=fit_trees(*found, trees=600, feature_fraction=0.3),
    )


def fit_judge(lessons: Lessons, encoder: Encoder, folder: Path) -> None:
    fitted = ChineseChecker(folder).strategy

    def gather(investigator: Investigator, reading: Reading) -> Weighed:
        first = DefaultStrategy(investigator, fitted.gate, fitted.ranker)
        return SecondOpinion(first, encoder, fitted.ranker).weigh(reading)

    judge = fit_trees(*rows(lessons, gather), trees=500, feature_fraction=0.3)
    write_archive(folder, "chinese-judge", judge=judge)
