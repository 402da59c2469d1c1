"""The sentences that the taggers read: learners' own, their corrections, and generated errors."""

from collections.abc import Iterator
from itertools import accumulate
from random import Random

from torch.utils.data import get_worker_info

from training.chinese.corpus import load_corpus
from training.context import Context
from training.grammar.errors import ErrorGenerator
from training.grammar.essays import Labelled, load_essays
from training.grammar.points.drills import load_drills
from training.grammar.varied import varied
from zici.chinese.vocabulary import Vocabulary

#: Expected uses of a sentence in one pass, by its set. The Traditional sets follow other rules of
#: labelling, and the spans of the newer ones come from a diff.
USES = {
    "cged2018": 1.0,
    "cged2016-hsk": 0.8,
    "cged2020": 0.8,
    "learners-nlpcc2018": 0.6,
    "learners-yaclc": 0.6,
}
#: The uses of any other set. A correction is used this share as often as the sentence.
OTHER_USES, CORRECTED = 0.35, 0.45
#: The share of uses in which a learner's sentence is varied.
VARIED = 0.6
#: The share of generated examples that are an error on a grammar point with its twin.
DRILLED = 0.35
#: The shares of edited sentences that are given an error, and that are cut short as in typing.
SPOILT, UNFINISHED = 0.5, 0.1
#: The shares of other examples that start from a learner's corrected sentence, and from a drill's.
IN_ESSAYS, IN_DRILLS = 0.1, 0.1
#: Characters that stand for the tokens of rare Han, Latin words, numbers and symbols.
_STAND_INS = "  㐀a0#"


class Mixes:
    def __init__(self, context: Context) -> None:
        essays, self._corpus = context.shared(load_essays), context.shared(load_corpus)
        self._errors = ErrorGenerator.of(context, Random(context.seed))
        self._drills = context.shared(load_drills)
        self.vocabulary = Vocabulary(self._corpus.han)
        self._symbols = _STAND_INS + self.vocabulary.symbols[len(_STAND_INS) :]
        self._totals = self._corpus.weights.cumsum(dtype=float)
        self._corrected = [sentence.text for sentence in essays.corrected]
        self._plain = [text for texts in self._drills.texts.values() for text in texts]
        self._real = [
            (sentence, share * USES.get(sentence.source, OTHER_USES))
            for share, found in ((1, essays.written), (CORRECTED, essays.corrected))
            for sentence in found
        ]
        self.sets = {sentence.source for sentence in essays.written}
        #: The learners' sentences in one pass.
        self.pass_length = sum(uses for _, uses in self._real)

    def _clean(self, chance: Random) -> str:
        draw, corpus = chance.random(), self._corpus
        for texts, limit in zip(
            (self._corrected, self._plain), accumulate((IN_ESSAYS, IN_DRILLS)), strict=True
        ):
            if texts and draw < limit:
                return chance.choice(texts)
        n = self._totals.searchsorted(chance.random() * self._totals[-1])
        ids = corpus.ids[corpus.bounds[n] + 1 : corpus.bounds[n + 1] - 1]
        return "".join([self._symbols[i] for i in ids.tolist()])

    def examples(self, chance: Random, drilled: float = DRILLED) -> Iterator[list[Labelled]]:
        errors = self._errors.using(chance)
        while True:
            if chance.random() < drilled:
                yield self._drills.pair(chance)
            elif chance.random() < SPOILT:
                yield [errors(self._clean(chance))]
            else:
                text = self._clean(chance)
                end = chance.randint(1, len(text)) if chance.random() < UNFINISHED else None
                yield [Labelled(text[:end], (), "clean")]

    def generated(self, chance: Random) -> Iterator[Labelled]:
        for example in self.examples(chance):
            yield from example

    def with_learners(self, chance: Random, edited: float) -> Iterator[Labelled]:
        """Passes over the learners' sentences, with `edited` generated examples for each.

        Worker processes share the sentences out, so that all are read equally often.
        """
        worker, examples, owed = get_worker_info(), self.examples(chance), 0.0
        errors = self._errors.using(chance)
        own = self._real[worker.id :: worker.num_workers] if worker else self._real
        while True:
            for sentence, uses in chance.sample(own, len(own)):
                if chance.random() < uses:
                    yield varied(sentence, errors, chance) if chance.random() < VARIED else sentence
                    owed += edited
                    while owed >= 1:
                        owed -= 1
                        yield from next(examples)
