"""Fit the spelling check's pruner, its ranker and, for the second opinion, its reranker.

Each picks the candidates that the next is fitted on. It would pick too well among sentences that it
was itself fitted on, so there a copy stands in that was fitted on the other folds.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import torch
from tqdm import tqdm

from training.chinese.slips import Example
from training.chinese.spelling_data import Fold, spelling_folds, weight_of
from training.context import Context, Members
from training.trees import Dataset, FittedRanker, out_of_fold
from zici.chinese.analysis import Analysis
from zici.chinese.spelling.candidates import Candidate
from zici.pipeline.stages import Proposals

#: Held-out sentences taken from each text file, at most. The encoder is slow, and sees fewer.
PER_SOURCE, PER_SOURCE_WITH_ENCODER = 2200, 1100
#: The pruner has many candidates to a sentence, so it is fitted on one sentence in this many.
PRUNER_THINNING = 3

Propose = Callable[[Analysis], Proposals[Candidate]]


def _dataset(fold: Fold, examples: list[Example], propose: Propose) -> Dataset:
    dataset, models = Dataset(), fold.cascade.models
    for text, target, source in tqdm(examples, desc="features", mininterval=5, leave=False):
        analysis = Analysis.of(text, models.language_model)
        proposals = propose(analysis)
        changes = (
            candidate.changes(analysis, models.vocabulary) for candidate in proposals.candidates
        )
        right = [all(target[at] == new for at, new in own.items()) for own in changes]
        dataset.add(proposals.features, right, weight_of(source))
    return dataset


def _datasets(folds: list[Fold], proposers: list[Propose], thinning: int = 1) -> list[Dataset]:
    examples = [fold.examples[::thinning] for fold in folds]
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        return list(pool.map(_dataset, folds, examples, proposers))


def _fit_pruner(dataset: Dataset, seed: int) -> FittedRanker:
    return dataset.fit(80, seed, learning_rate=0.12)


def _fit_ranker(dataset: Dataset, seed: int) -> FittedRanker:
    return dataset.fit(600, seed, feature_fraction=0.3)


def _for_pruner(folds: list[Fold]) -> list[Dataset]:
    return _datasets(folds, [fold.cascade.everything for fold in folds], PRUNER_THINNING)


def _for_ranker(folds: list[Fold], pruners: list[FittedRanker]) -> list[Dataset]:
    pairs = zip(folds, pruners, strict=True)
    return _datasets(folds, [partial(f.cascade.shortlist, pruner=p.load()) for f, p in pairs])


def fit_ranker(context: Context) -> Members:
    folds, fit_pruner = spelling_folds(context, PER_SOURCE), partial(_fit_pruner, seed=context.seed)
    for_pruner = _for_pruner(folds)
    for_ranker = _for_ranker(folds, out_of_fold(for_pruner, fit_pruner))
    return {
        "pruner": fit_pruner(Dataset.joined(for_pruner)),
        "ranker": _fit_ranker(Dataset.joined(for_ranker), context.seed),
    }


def fit_reranker(context: Context) -> Members:
    folds, seed = spelling_folds(context, PER_SOURCE_WITH_ENCODER), context.seed
    pruners = out_of_fold(_for_pruner(folds), partial(_fit_pruner, seed=seed))
    rankers = out_of_fold(_for_ranker(folds, pruners), partial(_fit_ranker, seed=seed))
    encoder = context.model_set("full", "chinese").encoder("chinese")
    assert encoder
    proposers: list[Propose] = [
        partial(
            fold.cascade.with_encoder, pruner=pruner.load(), ranker=ranker.load(), encoder=encoder
        )
        for fold, pruner, ranker in zip(folds, pruners, rankers, strict=True)
    ]
    return {"ranker": _fit_ranker(Dataset.joined(_datasets(folds, proposers)), seed)}
