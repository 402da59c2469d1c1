"""Shuffled batches of equally long sentences, so that nothing is spent on padding."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from training.chinese.corpus import Corpus
from zici.chinese.vocabulary import END, FIRST_HAN, START, Ids

BATCH_TOKENS = 2100
LONGEST = 128
#: Shares of sentences that lose their full stop, their end or their beginning. Text that is
#: being typed, and the paper's bare clauses, look like that.
NO_STOP, NO_END, NO_BEGINNING = 0.15, 0.06, 0.04


def _epoch(corpus: Corpus, random: np.random.Generator) -> Iterator[Ids]:
    uses = (corpus.weights + random.random(len(corpus.weights))).astype(int)
    starts = np.repeat(corpus.bounds[:-1], uses) + 1
    ends = np.repeat(corpus.bounds[1:], uses) - 1

    def some(share: float) -> Ids:
        return (random.random(len(starts)) < share).astype(np.int64)

    ends -= some(NO_STOP) * (corpus.ids[ends - 1] < FIRST_HAN)
    ends -= some(NO_END) * random.integers(0, ends - starts)
    starts += some(NO_BEGINNING) * random.integers(0, ends - starts)
    lengths = np.minimum(ends - starts, LONGEST)
    plan = []
    for length in np.unique(lengths[lengths > 1]):
        group = random.permutation(starts[lengths == length])
        parts = np.array_split(group, -(-len(group) * length // BATCH_TOKENS))
        plan += [(length, part) for part in parts]
    for number in random.permutation(len(plan)):
        length, part = plan[number]
        ids = corpus.ids[part + np.arange(-1, length + 1)[:, None]].astype(np.int64)
        ids[0], ids[-1] = START, END
        yield ids


def batches(corpus: Corpus, seed: int) -> Iterator[Ids]:
    """Ids of shape (length + 2, batch), epoch after epoch."""
    for epoch in count():
        yield from _epoch(corpus, np.random.default_rng([seed, epoch]))
