"""Fit the published systems' support vector machines on a balanced sample of learners' pairs."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.svm import SVC

from training.context import Context, Members
from training.data import Row
from zici.english.pairs import Pair
from zici.english.tagger import TOKEN
from zici.papers.english import Machine, features
from zici.papers.space import Space
from zici.settings.keys import CONTEXT_SIZES

#: The slides found no difference between 10 and 200.
PENALTY = 10


class Item(NamedTuple):
    words: list[str]
    pair: Pair
    adjective: int  # its row in the space
    wrong: bool


def labelled_pairs(rows: list[Row], space: Space) -> Iterator[Item]:
    """The labelled pairs whose words are both in the space."""
    for row in rows:
        tokens = list(TOKEN.finditer(row["text"].lower()))
        words, places = [t[0] for t in tokens], {t.start(): at for at, t in enumerate(tokens)}
        for pair in row["pairs"]:
            found = [places.get(pair[name][0], -1) for name in ("adj", "noun")]
            if all(at >= 0 and words[at] in space.rows for at in found):
                yield Item(words, Pair(*found), space.rows[words[found[0]]], pair["label"] != "ok")


def balanced(items: list[Item], seed: int = 0) -> list[Item]:
    """Every error and as many correct pairs, in their order, which keeps an essay's together."""
    right = [n for n, item in enumerate(items) if not item.wrong]
    kept = set(random.Random(seed).sample(right, min(len(items) - len(right), len(right))))
    return [item for n, item in enumerate(items) if item.wrong or n in kept]


def fit_machine(rows: ArrayLike, adjectives: ArrayLike, labels: ArrayLike) -> Machine:
    """Give every row the same adjective to leave that feature out."""
    table, ids = np.asarray(rows, dtype=np.float32), np.asarray(adjectives)
    mean, scale = table.mean(axis=0), table.std(axis=0) + np.float32(1e-6)
    scaled, gamma = (table - mean) / scale, 1 / (table.shape[1] + 1)
    svm = SVC(C=PENALTY, gamma=gamma).fit(
        np.hstack([scaled, ids[:, None] == np.unique(ids)]), labels
    )
    kept, constants = svm.support_, [gamma, svm.intercept_[0]]
    found = mean, scale, scaled[kept], ids[kept], svm.dual_coef_[0], constants
    return Machine(*(np.asarray(part, dtype=np.float32) for part in found))


def fit_machines(context: Context) -> Members:
    space = Space(context.files)
    items = balanced(list(labelled_pairs(context.data.rows("en.essays"), space)), context.seed)
    _, _, adjectives, labels = zip(*items, strict=True)
    members: Members = {}
    for profile in ("paper1", "paper2"):
        for size in CONTEXT_SIZES:
            rows = [features(space, item.words, item.pair, profile, size) for item in items]
            fitted = fit_machine(rows, adjectives, labels)._asdict()
            members |= {f"{profile}_{size}_{name}": value for name, value in fitted.items()}
    return members
