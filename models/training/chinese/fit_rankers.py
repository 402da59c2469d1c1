"""Fit the spelling check's pruner, its ranker and, for the second opinion, its reranker.

The ranker picks the candidates that the reranker is fitted on. It would pick too well among
sentences that it was itself fitted on, so there a copy fitted on the other folds stands in.
"""

import pickle
import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

import torch
from tqdm import tqdm

from training.chinese.corpus import GROUPS
from training.chinese.samples import FOR_PRUNER, FOR_RANKER, FOR_RERANKER, Sample
from training.chinese.spelling_data import Fold, spelling_folds
from training.context import Context, Members
from training.trees import Dataset, FittedRanker, out_of_fold
from zici.chinese.analysis import Analysis
from zici.chinese.sentence import changed
from zici.chinese.spelling.candidates import Candidate
from zici.chinese.spelling.cascade import LEAST_BEST_FOR_ENCODER
from zici.pipeline.stages import Proposals

#: The model files that the features come from.
MODELS = (
    "chinese-bilstm",
    "chinese-gaps",
    "chinese-counts",
    "chinese-confusions",
    "chinese-dictionary",
)
#: Held-out sentences taken from each text file, at most.
PER_SOURCE = 1800

Propose = Callable[..., Proposals[Candidate]]


class Rankers(NamedTuple):
    pruner: FittedRanker
    ranker: FittedRanker
    out_of_fold: list[FittedRanker]


def _dataset(fold: Fold, propose: Propose, sample: Sample) -> Dataset:
    dataset, models, chance = Dataset(), fold.cascade.models, random.Random(0)
    for example in tqdm(fold.examples, desc="features", mininterval=5, leave=False):
        if chance.random() >= sample.share(example.source):
            continue
        analysis = Analysis(example.text, models.language_model)
        proposals = propose(analysis, within=example.within)
        right = [
            example.is_mended_as(changed(example.text, own.changes(analysis, models.vocabulary)))
            for own in proposals.candidates
        ]
        if right:
            own_weights = sample.weights(example.source, proposals.features, right)
            dataset.add(proposals.features, right, own_weights)
    return dataset


def _datasets(folds: list[Fold], proposers: list[Propose], sample: Sample) -> list[Dataset]:
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        return list(pool.map(partial(_dataset, sample=sample), folds, proposers))


def _fit_pruner(dataset: Dataset, seed: int) -> FittedRanker:
    return dataset.fit(100, seed, learning_rate=0.1, max_bin=63, lambda_l2=70)


def _fit_ranker(dataset: Dataset, seed: int) -> FittedRanker:
    return dataset.fit(
        550, seed, learning_rate=0.06, num_leaves=40, max_bin=63, feature_fraction=0.3
    )


def _fit_reranker(dataset: Dataset, seed: int) -> FittedRanker:
    return dataset.fit(600, seed, num_leaves=24, max_bin=63, lambda_l2=60, feature_fraction=0.3)


def _fit_rankers(context: Context) -> Rankers:
    folds, seed = spelling_folds(context, PER_SOURCE), context.seed
    everything: list[Propose] = [fold.cascade.everything for fold in folds]
    pruner = _fit_pruner(Dataset.joined(_datasets(folds, everything, FOR_PRUNER)), seed)
    shortlists: list[Propose] = [
        partial(fold.cascade.shortlist, pruner=pruner.load(), least=LEAST_BEST_FOR_ENCODER)
        for fold in folds
    ]
    for_ranker = _datasets(folds, shortlists, FOR_RANKER)
    fit = partial(_fit_ranker, seed=seed)
    return Rankers(pruner, fit(Dataset.joined(for_ranker)), out_of_fold(for_ranker, fit))


def _cached(context: Context) -> tuple[list[object], Path]:
    sources = [*map(context.files.digest, MODELS), *map(context.data.digest, GROUPS)]
    return [*sources, context.seed, *context.options.without], context.work / "chinese-folds.pickle"


def fit_ranker(context: Context) -> Members:
    """The rankers of the folds stay in the work folder, for the steps that come after."""
    rankers, (version, path) = _fit_rankers(context), _cached(context)
    path.write_bytes(pickle.dumps((version, rankers)))
    return {"pruner": rankers.pruner, "ranker": rankers.ranker}


def fitted_rankers(context: Context) -> Rankers:
    version, path = _cached(context)
    if not path.exists() or pickle.loads(path.read_bytes())[0] != version:
        fit_ranker(context)
    return cast(Rankers, pickle.loads(path.read_bytes())[1])


def fit_reranker(context: Context) -> Members:
    folds, rankers = spelling_folds(context, PER_SOURCE), fitted_rankers(context)
    encoder = context.model_set("full", "chinese").encoder("chinese")
    assert encoder
    pruner = rankers.pruner.load()
    proposers: list[Propose] = [
        partial(fold.cascade.with_encoder, pruner=pruner, ranker=ranker.load(), encoder=encoder)
        for fold, ranker in zip(folds, rankers.out_of_fold, strict=True)
    ]
    parts = _datasets(folds, proposers, FOR_RERANKER)
    return {"ranker": _fit_reranker(Dataset.joined(parts), context.seed)}
