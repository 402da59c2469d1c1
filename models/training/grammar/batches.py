"""Labelled sentences, as batches for the taggers."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.grammar.essays import Labelled
from zici.chinese.grammar.spans import LONGEST, Kind, Span, possible
from zici.chinese.vocabulary import END, Ids, Vocabulary

BATCH_TOKENS, LONGEST_SENTENCE = 1000, 128
#: So many batches' worth of sentences are sorted by length at a time, to save on padding.
SORTED_BATCHES = 16
#: The label of padding, which torch's cross entropy passes over.
IGNORED = -100


class Row(NamedTuple):
    #: One character for each token.
    written: str
    ids: Ids
    #: For each error: its first token, its kind and its length. A gap counts as 1.
    labels: list[tuple[int, int, int]]


class Batch(NamedTuple):
    written: list[str]
    ids: Ids  # (batch, tokens), padded with end marks
    #: (batch, tokens, kind): the length of the span that starts there, 0 for none, or `IGNORED`.
    lengths: NDArray[np.int8]

    @property
    def unpadded(self) -> np.ndarray:
        """(batch, tokens): whether a token is the sentence's own."""
        own: np.ndarray = self.lengths[..., 0] != IGNORED
        return own


def token_spans(sentence: Labelled, offsets: Ids) -> list[Span]:
    return [
        Span(kind, *np.searchsorted(offsets, (start, end)).tolist())
        for kind, start, end, _ in sentence.errors
    ]


def encoded(sentence: Labelled, vocabulary: Vocabulary) -> Row:
    ids, offsets = vocabulary.encode(sentence.text)
    labels: list[tuple[int, int, int]] = []
    for kind, start, end in token_spans(sentence, offsets):
        length = 1 if kind == Kind.M else end - start
        if 0 < length <= LONGEST and possible(len(ids))[start, kind, length - 1]:
            labels.append((start, kind, length))
    written = "".join([" ", *[sentence.text[at] for at in offsets[1:-1].tolist()], " "])
    return Row(written, ids, labels)


def padded(rows: list[Row]) -> Batch:
    ids = np.full((len(rows), max(len(row.ids) for row in rows)), END, dtype=np.int64)
    lengths = np.full((*ids.shape, len(Kind)), IGNORED, dtype=np.int8)
    for number, row in enumerate(rows):
        ids[number, : len(row.ids)] = row.ids
        lengths[number, : len(row.ids)] = 0
        for start, kind, length in row.labels:
            lengths[number, start, kind] = length
    return Batch([row.written for row in rows], ids, lengths)


def _by_length(rows: list[Row], tokens: int) -> list[list[Row]]:
    """Groups of about so many tokens. The shortest rows that are left over join the last."""
    groups: list[list[Row]] = [[]]
    for row in sorted(rows, key=lambda row: -len(row.ids)):
        if groups[-1] and len(groups[-1]) * len(groups[-1][0].ids) >= tokens:
            groups.append([])
        groups[-1].append(row)
    if len(groups) > 1:
        left_over = groups.pop()
        groups[-1] += left_over
    return groups


def batched(
    sentences: Iterator[Labelled], vocabulary: Vocabulary, scale: int, chance: Random
) -> Iterator[Batch]:
    """The next lot is gathered a little with each batch, so that a worker never falls silent."""
    tokens, gathered = BATCH_TOKENS * scale, 0
    rows: list[Row] = []
    ready: list[list[Row]] = []
    while True:
        wanted = min(gathered + tokens, SORTED_BATCHES * tokens)
        while gathered < wanted:
            row = encoded(next(sentences), vocabulary)
            if 2 < len(row.ids) <= LONGEST_SENTENCE:
                rows.append(row)
                gathered += len(row.ids)
        if ready:
            yield padded(ready.pop(chance.randrange(len(ready))))
        elif gathered >= SORTED_BATCHES * tokens:
            ready, rows, gathered = _by_length(rows, tokens), [], 0
