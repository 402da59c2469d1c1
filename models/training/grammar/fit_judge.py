"""Fit the trees that correct a tagger's odds, on sentences that it has not read."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from training.chinese.corpus import Corpus
from training.chinese.examples import edited_sentences
from training.grammar.essays import Essays, Labelled
from training.grammar.learner import Learner
from training.grammar.lessons import token_spans
from training.trees import fit_trees
from zici.chinese.script import Script
from zici.chinese.sentence import Sentence
from zici.grammar.finder import Finder
from zici.grammar.judge import JUDGES, LEAST_CHANCE
from zici.grammar.repeats import DOUBLED
from zici.grammar.spans import Kind, Span
from zici.inference.archives import write_archive
from zici.inference.encoders.encoder import Encoder

#: Edited sentences from each source, without the encoder and with it.
PER_SOURCE = 450, 250
#: The shares of those that are also tried with a typo, and cut short.
WITH_TYPO, UNFINISHED = 0.2, 0.1
#: Lessons in which only doubled words are weighed, and the share of sentences tried for one.
REPEAT, WITH_REPEAT = "repeat", 0.05


def judge_lessons(essays: Essays, learner: Learner, edited: list[str]) -> Iterator[Labelled]:
    yield from essays.held_back
    for text in edited:
        yield Labelled(text, (), "clean")
        if learner.random.random() < WITH_TYPO and (typed := learner(text, 1)).source == "typo":
            yield typed
        if learner.random.random() < UNFINISHED:
            yield Labelled(text[: learner.random.randint(1, len(text))], (), "unfinished")


def _repeats(corpus: Corpus, learner: Learner) -> Iterator[Labelled]:
    """The default must tell a doubled word from reduplication, so it is shown more of both."""
    for text in edited_sentences(corpus, len(corpus.weights)):
        if DOUBLED.search(text):
            yield Labelled(text, (), REPEAT)
        elif learner.random.random() < WITH_REPEAT:
            typed = learner(text, 1)
            if typed.source == "typo" and typed.errors[0].kind == Kind.R:
                yield typed._replace(source=REPEAT)


def _effect(written: str, span: Span) -> object:
    """Deleting either copy of a doubled word is the same fix."""
    return written[: span.start] + written[span.end :] if span.kind == Kind.R else span


def fit_judge(
    essays: Essays,
    learner: Learner,
    corpus: Corpus,
    finder: Finder,
    encoder: Encoder | None,
    folder: Path,
) -> None:
    edited = edited_sentences(corpus, PER_SOURCE[bool(encoder)])
    rows, labels = [], []
    lessons = [*judge_lessons(essays, learner, edited), *_repeats(corpus, learner)]
    for lesson in tqdm(lessons, desc="judge", mininterval=2):
        least = 1 if lesson.source == REPEAT else LEAST_CHANCE
        sentence = Sentence(lesson.text, Script(), finder.lexicon)
        reading = finder.read(sentence.simplified)
        real = {_effect(reading.written, span) for span in token_spans(lesson, reading.offsets)}
        for suspect in finder.suspects(sentence, encoder, least):
            rows.append(suspect.evidence)
            labels.append(_effect(reading.written, suspect.span) in real)
    tagged = np.array(rows)[:, 0].clip(max=1 - 1e-6)
    known, weights = np.log(tagged / (1 - tagged)), np.ones(len(rows))
    judge = fit_trees(rows, labels, weights, 160, known, num_leaves=12, learning_rate=0.04)
    write_archive(folder, JUDGES[bool(encoder)], judge=judge)
