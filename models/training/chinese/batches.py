"""Shuffled batches of equally long sentences, so that nothing is spent on padding."""

from collections.abc import Iterator

import numpy as np

from training.chinese.corpus import Corpus
from zici.chinese.vocabulary import END, FIRST_HAN, START, Ids

BATCH_TOKENS = 2100
#: The sentences of this many batches are drawn, and sorted by length, at a time.
BATCHES_PER_DRAW = 150
LONGEST = 80
#: Shares of sentences that lose their full stop, their end or their beginning. Text that is
#: being typed, and the paper's bare clauses, look like that.
NO_STOP, NO_END, NO_BEGINNING = 0.15, 0.06, 0.04


def _drawn(corpus: Corpus, tokens: int, random: np.random.Generator) -> Ids:
    """Sentences with their marks, end to end. A long one gives a stretch from either end."""
    totals = np.cumsum(corpus.weights, dtype=float)
    count = tokens * len(totals) // len(corpus.ids) + 1
    chosen = totals.searchsorted(random.uniform(0, totals[-1], count))
    starts, ends = corpus.bounds[chosen] + 1, corpus.bounds[chosen + 1] - 1

    def some(share: float) -> Ids:
        return (random.random(count) < share).astype(np.int64)

    ends -= some(NO_STOP) * (corpus.ids[ends - 1] < FIRST_HAN)
    ends -= some(NO_END) * random.integers(0, ends - starts)
    starts += some(NO_BEGINNING) * random.integers(0, ends - starts)
    starts += some(0.5) * np.maximum(ends - starts - LONGEST, 0)
    lengths = np.minimum(ends - starts, LONGEST) + 2
    firsts = np.cumsum(lengths) - lengths
    places = np.arange(lengths.sum()) + np.repeat(starts - 1 - firsts, lengths)
    ids: Ids = corpus.ids[places].astype(np.int64)
    ids[firsts], ids[firsts + lengths - 1] = START, END
    return ids


def _batched(ids: Ids, size: int, random: np.random.Generator) -> Iterator[Ids]:
    """The places (length + 2, batch) in `ids` of each batch's tokens."""
    starts = np.flatnonzero(ids == START)
    lengths = np.diff(starts, append=len(ids))
    plan = []
    for length in np.unique(lengths[lengths > 3]):
        group = starts[lengths == length]
        plan += [(length, part) for part in np.array_split(group, -(-len(group) * length // size))]
    for number in random.permutation(len(plan)):
        length, part = plan[number]
        yield part + np.arange(length)[:, None]


def batches(corpus: Corpus, scale: int, seed: int) -> Iterator[Ids]:
    """Ids of shape (length + 2, batch), without end."""
    random, size = np.random.default_rng(seed), BATCH_TOKENS * scale
    while True:
        ids = _drawn(corpus, size * BATCHES_PER_DRAW, random)
        yield from (ids[places] for places in _batched(ids, size, random))
