"""What the spelling rankers learn from: real slips, generated slips and clean text."""

import random
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from training.chinese.corpus import edited_sentences, load_corpus
from training.chinese.likeness import build_likeness
from training.chinese.names import NameGenerator
from training.chinese.slips import Example, SlipGenerator, count_slips
from training.context import Context, Members
from training.data import read_rows, set_name
from zici.chinese.confusions import Confusions
from zici.chinese.models import ChineseModels
from zici.chinese.spelling.cascade import Cascade
from zici.chinese.vocabulary import Vocabulary
from zici.prose.sentences import sentences

FOLDS = 5
#: The shares of held-out sentences that also come with a slip, with a new name, and cut short.
GENERATED, RENAMED, UNFINISHED = 0.3, 0.8, 0.2
#: Native writers' own slips are the scarcest, and generated ones the least like life.
#: 的 for 地 or 得 goes unmarked in much of the text, so the generated ones must outweigh that.
WEIGHTS = {"cscd-ns": 3.0, "generated": 0.2, "idiom": 0.1, "particle": 0.6}


class Fold(NamedTuple):
    #: With the slip counts of the other folds, so that the examples are like new text to it.
    cascade: Cascade
    examples: list[Example]


def weight_of(source: str) -> float:
    return WEIGHTS.get(source, 1.0)


def _examples(path: Path) -> list[Example]:
    return [
        Example(text, row["target"][start : start + len(text)], set_name(path))
        for row in read_rows(path)
        if len(row["text"]) == len(row["target"])
        for start, text in sentences(row["text"])
    ]


def _labelled_sets(context: Context) -> list[list[Example]]:
    without = tuple(context.options.without)
    paths = context.data.files("zh.slips")
    return [_examples(path) for path in paths if not path.name.startswith(without)]


def fit_confusions(context: Context) -> Members:
    vocabulary = Vocabulary(context.files.read("chinese-bilstm", "han")["han"])
    likeness = build_likeness(context.data, vocabulary.han)
    examples = [example for labelled in _labelled_sets(context) for example in labelled]
    return {
        "likeness": asdict(likeness),
        "slips": asdict(count_slips(examples, vocabulary, likeness)),
    }


def _held_out_examples(context: Context, most: int) -> Iterator[Example]:
    models, chance = context.files.shared(ChineseModels), random.Random(context.seed)
    slips = SlipGenerator(models.confusions, models.lexicon, chance)
    with_new_name = NameGenerator(models.counts.names, models.lexicon, context.data, chance)
    for text in edited_sentences(context.shared(load_corpus), most, chance):
        yield Example(text, text, "clean")
        if chance.random() < GENERATED:
            yield Example(slips.any_slip(text), text, "generated")
        for source, slip in (("particle", slips.particle), ("idiom", slips.idiom)):
            if (wrong := slip(text)) != text:
                yield Example(wrong, text, source)
        if chance.random() < RENAMED and (renamed := with_new_name(text)) != text:
            yield Example(renamed, renamed, "renamed")
        if chance.random() < UNFINISHED:
            typed = text[: chance.randint(1, len(text))]
            yield Example(typed, typed, "unfinished")


def _part(examples: list[Example], number: int) -> list[Example]:
    """An unbroken stretch, because one essay repeats its slips."""
    return examples[len(examples) * number // FOLDS : len(examples) * (number + 1) // FOLDS]


def spelling_folds(context: Context, per_source: int) -> list[Fold]:
    """A labelled sentence comes both as it was written and as it was corrected."""
    models, sets = context.files.shared(ChineseModels), _labelled_sets(context)
    vocabulary, likeness = models.vocabulary, models.confusions.likeness
    parts = [[example for own in sets for example in _part(own, n)] for n in range(FOLDS)]
    held_out, folds = list(_held_out_examples(context, per_source)), []
    for number, part in enumerate(parts):
        others = [example for other in parts if other is not part for example in other]
        confusions = Confusions(vocabulary, likeness, count_slips(others, vocabulary, likeness))
        examples = [
            Example(text, example.target, example.source)
            for example in part
            for text in dict.fromkeys((example.text, example.target))
        ]
        cascade = Cascade(ChineseModels(context.files, confusions))
        folds.append(Fold(cascade, examples + _part(held_out, number)))
    return folds
