"""Score and select, for candidates of any type."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from zici.pipeline.features import NO_FEATURES, Features
from zici.pipeline.ranker import Ranker

#: A finding offers at most this many fixes.
MOST_FIXES = 3


@dataclass(frozen=True)
class Proposals[Candidate]:
    """Candidates, and a row of features for each."""

    candidates: list[Candidate]
    features: Features

    @classmethod
    def stacked(cls, parts: Iterable[Proposals[Candidate]]) -> Proposals[Candidate]:
        found = [part for part in parts if part.candidates]
        if not found:
            return NO_PROPOSALS
        candidates = [candidate for part in found for candidate in part.candidates]
        return cls(candidates, Features.stacked([part.features for part in found]))


NO_PROPOSALS: Proposals[Any] = Proposals([], NO_FEATURES)


@dataclass(slots=True)
class Scored[Candidate]:
    candidate: Candidate
    probability: float
    #: Its place in the proposals.
    row: int


@dataclass(frozen=True)
class Choice[Candidate]:
    best: Scored[Candidate]
    #: All that were scored with it, likeliest first. Further fixes come from these.
    rivals: list[Scored[Candidate]]


def score[Candidate](
    proposals: Proposals[Candidate], ranker: Ranker, least: float = 0.0
) -> list[Scored[Candidate]]:
    """The candidates with at least this probability, likeliest first."""
    if not proposals.candidates:
        return []
    probabilities = ranker(proposals.features)
    likely = np.count_nonzero(probabilities >= least)
    rows = np.argsort(-probabilities, kind="stable")[:likely].tolist()
    return [Scored(proposals.candidates[row], probabilities.item(row), row) for row in rows]


def without_collisions[Candidate](
    items: Iterable[Candidate], collide: Callable[[Candidate, Candidate], bool]
) -> list[Candidate]:
    """Each item in turn, unless it collides with an earlier one that was kept."""
    kept: list[Candidate] = []
    for item in items:
        if not any(collide(earlier, item) for earlier in kept):
            kept.append(item)
    return kept


def select[Candidate](
    scored: list[Scored[Candidate]],
    threshold: float,
    collide: Callable[[Candidate, Candidate], bool],
) -> list[Choice[Candidate]]:
    """The candidates that reach the threshold, and collide with no likelier one."""
    likely = (item for item in scored if item.probability >= threshold)
    kept = without_collisions(likely, lambda a, b: collide(a.candidate, b.candidate))
    return [Choice(best, scored) for best in kept]


def runners_up[Candidate](scored: list[Scored[Candidate]], share: float) -> list[Candidate]:
    """The first candidate, and those that have this share of its probability."""
    return [item.candidate for item in scored if item.probability >= share * scored[0].probability]
