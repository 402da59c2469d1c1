"""Fit the trees that correct the taggers' odds, on sentences that neither tagger was fitted on."""

import random
from collections.abc import Iterator

from tqdm import tqdm

from training.chinese.corpus import Corpus, edited_sentences, load_corpus
from training.context import Context, Members
from training.grammar.batches import token_spans
from training.grammar.errors import ErrorGenerator
from training.grammar.essays import Labelled, load_essays
from training.grammar.points.generator import load_points
from training.trees import Dataset
from zici.chinese.grammar.candidates import LEAST_PROBABILITY, SpanProposer
from zici.chinese.grammar.features import TAGGED
from zici.chinese.grammar.spans import Kind, Span
from zici.chinese.repeats import DOUBLED
from zici.pipeline.options import Options

#: Edited sentences from each source. The encoder is slow, and sees fewer.
PER_SOURCE = {"bundled": 250, "full": 50}
#: Of the sentences with repeats, one in so many is used.
REPEATS_EVERY = {"bundled": 1, "full": 2}
#: Errors on a point of grammar, each with its twin.
POINTS = {"bundled": 1500, "full": 1000}
#: The shares of those that are also tried with a typo, and cut short.
WITH_TYPO, UNFINISHED = 0.2, 0.1
#: Examples in which only doubled words are candidates, the share of sentences tried for one, and
#: the sentences of each source that are searched.
REPEAT, WITH_REPEAT, REPEAT_SEARCH = "repeat", 0.05, 700
PLAIN_SOURCES, LONGEST_PLAIN = ("everyday", "qa", "talk"), 30


def _edited_examples(
    edited: list[str], errors: ErrorGenerator, chance: random.Random
) -> Iterator[Labelled]:
    for text in edited:
        yield Labelled(text, (), "clean")
        if chance.random() < WITH_TYPO and (typed := errors(text, typos=1)).source == "typo":
            yield typed
        if chance.random() < UNFINISHED:
            yield Labelled(text[: chance.randint(1, len(text))], (), "unfinished")


def _repeats(corpus: Corpus, errors: ErrorGenerator, chance: random.Random) -> Iterator[Labelled]:
    """A doubled word must be told from reduplication, so more of both are shown."""
    for text in edited_sentences(corpus, REPEAT_SEARCH, chance):
        if DOUBLED.search(text):
            yield Labelled(text, (), REPEAT)
        elif chance.random() < WITH_REPEAT:
            typed = errors(text, typos=1)
            if typed.source == "typo" and typed.errors[0].kind == Kind.R:
                yield typed._replace(source=REPEAT)


def _plain(corpus: Corpus) -> list[str]:
    """Short, everyday sentences that the taggers have not read."""
    return [
        text
        for name, texts in corpus.held_out.items()
        if name.startswith(PLAIN_SOURCES)
        for text in texts
        if len(text) <= LONGEST_PLAIN
    ]


def _effect(written: str, span: Span) -> object:
    """Deleting either copy of a doubled word is the same fix."""
    return written[: span.start] + written[span.end :] if span.kind == Kind.R else span


def fit_ranker(model_set: str, context: Context) -> Members:
    corpus, chance = context.shared(load_corpus), random.Random(context.seed)
    errors, dataset = ErrorGenerator.of(context, chance), Dataset()
    proposer = SpanProposer(context.model_set(model_set, "chinese"))
    examples = [
        *context.shared(load_essays).held_back,
        *_edited_examples(edited_sentences(corpus, PER_SOURCE[model_set], chance), errors, chance),
        *list(_repeats(corpus, errors, chance))[:: REPEATS_EVERY[model_set]],
        *context.shared(load_points).with_twins(_plain(corpus), POINTS[model_set], chance),
    ]
    for example in tqdm(examples, desc="features", mininterval=5, leave=False):
        sentence = proposer.chinese.sentence(example.text, Options())
        proposals = proposer.propose(sentence, 1 if example.source == REPEAT else LEAST_PROBABILITY)
        analysis = proposer.chinese.analyse(sentence.simplified)
        real = {_effect(analysis.written, span) for span in token_spans(example, analysis.offsets)}
        right = [_effect(analysis.written, own.span) in real for own in proposals.candidates]
        dataset.add(proposals.features, right)
    return {
        "ranker": dataset.fit(160, context.seed, corrects=TAGGED, num_leaves=12, learning_rate=0.04)
    }
