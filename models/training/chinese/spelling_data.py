"""What the spelling rankers learn from: real slips, generated slips and clean text."""

import random
from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple

from training.chinese.corpus import edited_sentences, load_corpus
from training.chinese.examples import Example, around, placed_examples, smallest_edit
from training.chinese.likeness import build_likeness
from training.chinese.names import NameGenerator
from training.chinese.slip_counts import count_contexts, count_slips
from training.chinese.slips import SlipGenerator
from training.context import Context, Members
from training.data import read_rows, set_name
from zici.chinese.confusions import Confusions
from zici.chinese.models import ChineseModels
from zici.chinese.repeats import DOUBLED
from zici.chinese.spelling.cascade import Cascade
from zici.chinese.vocabulary import Vocabulary

FOLDS = 5
#: Each of these sets is from one field, and stays in one fold. The rankers then learn how far to
#: trust the counts of slips in a field that those have not seen.
ONE_FIELD = "ecspell"
#: The shares of held-out sentences that also come with a wrong character, with a slip of the keys,
#: with a new name, and cut short.
GENERATED, MISTYPED, RENAMED, UNFINISHED = 0.12, 0.25, 0.4, 0.06

#: The sentences of one row of a labelled set.
Passage = list[Example]


class Fold(NamedTuple):
    #: With the slip counts of the other folds, so that the examples are like new text to it.
    cascade: Cascade
    examples: list[Example]
    #: Those of its rows that are whole documents.
    documents: list[Passage]


def _labelled_sets(context: Context) -> dict[str, list[Passage]]:
    """The rows of one essay or repository stand together."""
    return {
        name: [
            [example for _, example in placed_examples(row, name)]
            for row in sorted(read_rows(path), key=lambda row: row["id"])
        ]
        for path in context.data.files("zh.slips")
        if not (name := set_name(path)).startswith(tuple(context.options.without))
    }


def _distinct(passages: list[Passage]) -> list[Example]:
    return list(dict.fromkeys(example for passage in passages for example in passage))


def fit_confusions(context: Context) -> Members:
    vocabulary = context.files.shared(Vocabulary.load)
    likeness = build_likeness(context.data, vocabulary.han)
    examples = _distinct([row for rows in _labelled_sets(context).values() for row in rows])
    return {
        "likeness": asdict(likeness),
        "slips": asdict(count_slips(examples, vocabulary, likeness)),
        "contexts": count_contexts(examples),
    }


def with_typo(text: str, typed: str, source: str) -> Example:
    fix = smallest_edit(typed, text)
    return Example(typed, (fix,), source, around(fix.start, fix.end))


def _held_out_examples(context: Context, most: int) -> Iterator[Example]:
    models, chance = context.files.shared(ChineseModels), random.Random(context.seed)
    corpus, slips = (
        context.shared(load_corpus),
        SlipGenerator(models.confusions, models.lexicon, chance),
    )
    with_new_name = NameGenerator(models.counts.names, models.lexicon, context.data, chance)
    for text in edited_sentences(corpus, most, chance):
        yield Example(text, (), "clean")
        for source, make, share in (
            ("generated", slips.any_slip, GENERATED),
            ("mistyped", slips.keystroke, MISTYPED),
            ("particle", slips.particle, 1),
            ("idiom", slips.idiom, GENERATED),
        ):
            if chance.random() < share and (typed := make(text)) != text:
                yield with_typo(text, typed, source)
        if chance.random() < RENAMED and (renamed := with_new_name(text)) != text:
            yield with_typo(text, renamed, "renamed")._replace(fixes=())
        if chance.random() < UNFINISHED:
            end = chance.randint(1, len(text))
            yield Example(text[:end], (), "unfinished", around(end - 1, end))
    # A doubled word must be told from reduplication, so more of that is shown.
    for text in edited_sentences(corpus, 3 * most, chance):
        if places := frozenset(match.end(1) for match in DOUBLED.finditer(text)):
            yield Example(text, (), "repeated", places)


def part[Item](items: list[Item], number: int) -> list[Item]:
    """An unbroken stretch, because one writer repeats their slips."""
    return items[len(items) * number // FOLDS : len(items) * (number + 1) // FOLDS]


def spelling_folds(context: Context, per_source: int) -> list[Fold]:
    """A labelled sentence comes both as it was written and as it was corrected."""
    models, sets = context.files.shared(ChineseModels), _labelled_sets(context)
    vocabulary, likeness = models.vocabulary, models.confusions.likeness
    passages: list[list[Passage]] = [[] for _ in range(FOLDS)]
    for count, (name, rows) in enumerate(sets.items()):
        for number, own in enumerate(passages):
            if not name.startswith(ONE_FIELD):
                own += part(rows, number)
            elif number == count % FOLDS:
                own += rows
    whole = [sets.get(set_name(path), []) for path in context.data.files("zh.documents")]
    parts, held_out = list(map(_distinct, passages)), list(_held_out_examples(context, per_source))
    folds = []
    for number, written in enumerate(parts):
        others = [example for other in parts if other is not written for example in other]
        slips, contexts = count_slips(others, vocabulary, likeness), count_contexts(others)
        own_models = ChineseModels(context.files, Confusions(vocabulary, likeness, slips, contexts))
        corrected = [example.corrected() for example in written if example.fixes]
        examples = written + corrected + part(held_out, number)
        documents = [row for rows in whole for row in part(rows, number)]
        folds.append(Fold(Cascade(context.files, own_models), examples, documents))
    return folds
