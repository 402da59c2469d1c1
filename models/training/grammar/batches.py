"""Batches for the taggers: learners' sentences, their corrections, and edited text with errors."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from training.chinese.corpus import load_corpus
from training.context import Context
from training.grammar.errors import ErrorGenerator
from training.grammar.essays import Labelled, load_essays
from zici.chinese.grammar.spans import LONGEST, Kind, Span, possible
from zici.chinese.vocabulary import Ids, Vocabulary

BATCH_TOKENS, LONGEST_SENTENCE = 1000, 128
#: Expected uses of a sentence in one round, by its set. The Traditional sets follow other rules of
#: labelling. A correction is used this share as often.
USES = {"cged2018": 1.0, "cged2016-hsk": 0.8}
OTHER_USES, CORRECTED = 0.35, 0.45
#: The shares of edited sentences that are given an error, and that are cut short as in typing.
SPOILT, UNFINISHED = 0.5, 0.1
#: The share of generated errors that go into learners' corrected sentences.
IN_ESSAYS = 0.2
#: Characters that stand for the tokens of rare Han, Latin words, numbers and symbols.
_STAND_INS = "  㐀a0#"


class Batch(NamedTuple):
    texts: list[str]
    ids: Ids  # (batch, tokens)
    #: (batch, tokens, kind): the length of the span that starts there, or 0. A gap counts as 1.
    lengths: Ids


def token_spans(sentence: Labelled, offsets: Ids) -> list[Span]:
    return [
        Span(kind, *np.searchsorted(offsets, (start, end)).tolist())
        for kind, start, end, _ in sentence.errors
    ]


class TaggerData:
    def __init__(self, context: Context, edited: float) -> None:
        """`edited` is how many other sentences a round has for each of the learners'."""
        self._essays, self._corpus = context.shared(load_essays), context.shared(load_corpus)
        self._errors, self._edited = ErrorGenerator.of(context, Random(context.seed)), edited
        self._vocabulary = Vocabulary(self._corpus.han)
        self._symbols = _STAND_INS + self._vocabulary.symbols[len(_STAND_INS) :]

    def _round(self, random: np.random.Generator) -> Iterator[Labelled]:
        corpus, essays, real = self._corpus, self._essays, 0
        for share, found in ((1, essays.written), (CORRECTED, essays.corrected)):
            for sentence in found:
                if random.random() < share * USES.get(sentence.source, OTHER_USES):
                    real += 1
                    yield sentence
        chances = corpus.weights / corpus.weights.sum(dtype=float)
        for n in random.choice(len(chances), int(real * self._edited), p=chances / chances.sum()):
            ids = corpus.ids[corpus.bounds[n] + 1 : corpus.bounds[n + 1] - 1]
            text = "".join([self._symbols[i] for i in ids.tolist()])
            if random.random() < SPOILT:
                if essays.corrected and random.random() < IN_ESSAYS:
                    text = essays.corrected[random.integers(len(essays.corrected))].text
                yield self._errors(text)
            else:
                end = random.integers(len(text)) + 1 if random.random() < UNFINISHED else None
                yield Labelled(text[:end], (), "clean")

    def _encoded(self, sentence: Labelled) -> tuple[str, Ids, Ids]:
        ids, offsets = self._vocabulary.encode(sentence.text)
        lengths, allowed = np.zeros((len(ids), len(Kind)), dtype=np.int64), possible(len(ids))
        for kind, start, end in token_spans(sentence, offsets):
            length = 1 if kind == Kind.M else end - start
            if 0 < length <= LONGEST and allowed[start, kind, length - 1]:
                lengths[start, kind] = length
        return sentence.text, ids, lengths

    def batches(self, seed: int) -> Iterator[Batch]:
        """Sentences of one length wait until they fill a batch, so nothing is spent on padding."""
        random = np.random.default_rng(seed)
        waiting = defaultdict(list)
        while True:
            found = list(self._round(random))
            for number in random.permutation(len(found)):
                text, ids, lengths = self._encoded(found[number])
                if 2 < (tokens := len(ids)) <= LONGEST_SENTENCE:
                    waiting[tokens].append((text, ids, lengths))
                    if (len(waiting[tokens]) + 1) * tokens > BATCH_TOKENS:
                        texts, *arrays = zip(*waiting.pop(tokens), strict=True)
                        yield Batch(list(texts), *map(np.stack, arrays))
