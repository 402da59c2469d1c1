"""The sentences that the rankers learn from: real slips, generated slips and clean text."""

import random
from collections.abc import Iterator
from pathlib import Path

from training.chinese.corpus import Corpus, spelling_sets
from training.chinese.likeness import build_likeness
from training.chinese.names import Namer
from training.chinese.slips import Example, Typist, learn_slips
from training.files import read_rows
from zici.chinese.confusions import Confusions
from zici.chinese.default import Investigator
from zici.chinese.evidence import Counts
from zici.chinese.language_model import LanguageModel
from zici.prose.sentences import sentences

FOLDS = 5
#: Held-out sentences taken from each text file, at most. The judge is slower, and sees fewer.
PER_SOURCE, PER_SOURCE_FOR_JUDGE = 2200, 1100
#: Sources that hold too many real slips to stand for clean text.
UNCLEAN = ("news.crud", "tech.lctt", "learner")
#: The shares of held-out sentences that also come with a slip, with a new name, and cut short.
GENERATED, RENAMED, UNFINISHED = 0.3, 0.8, 0.2
#: Native writers' own slips are the scarcest lessons, and generated ones the least like life.
#: 的 for 地 or 得 goes unmarked in much of the text, so the generated ones must outweigh that.
WEIGHTS = {"cscd-ns": 3.0, "generated": 0.2, "idiom": 0.1, "particle": 0.6}

Fold = tuple[Investigator, list[Example]]


def weight_of(source: str) -> float:
    return WEIGHTS.get(source, 1.0)


def labelled_examples(path: Path) -> list[Example]:
    source = path.name.partition(".")[0]
    return [
        Example(text, row["target"][start : start + len(text)], source)
        for row in read_rows(path)
        if len(row["text"]) == len(row["target"])
        for start, text in sentences(row["text"])
    ]


def edited_sentences(corpus: Corpus, most: int) -> list[str]:
    """Sentences that the language models have not read, at most so many from each clean source."""
    chance = random.Random(0)
    return [
        text
        for name, texts in corpus.held_out.items()
        if not name.startswith(UNCLEAN)
        for text in chance.sample(texts, min(len(texts), most))
    ]


def held_out_examples(corpus: Corpus, typist: Typist, namer: Namer, most: int) -> Iterator[Example]:
    chance = random.Random(0)
    for text in edited_sentences(corpus, most):
        yield Example(text, text, "clean")
        if chance.random() < GENERATED:
            yield Example(typist(text), text, "generated")
        for source, slip in (("particle", typist.particle), ("idiom", typist.idiom)):
            if (wrong := slip(text)) != text:
                yield Example(wrong, text, source)
        if chance.random() < RENAMED and (renamed := namer(text)) != text:
            yield Example(renamed, renamed, "renamed")
        if chance.random() < UNFINISHED:
            typed = text[: chance.randint(1, len(text))]
            yield Example(typed, typed, "unfinished")


class Lessons:
    """Examples in folds. Each fold is read with the slips of the others, as new text would be."""

    def __init__(
        self, corpus: Corpus, data: Path, folder: Path, without: tuple[str, ...], per_source: int
    ) -> None:
        """Labelled sets whose names start with one of `without` are left out."""
        model, counts = LanguageModel(folder), Counts(folder)
        vocabulary = model.vocabulary
        paths = [p for p in spelling_sets(data, "train") if not p.name.startswith(without)]
        sets = [labelled_examples(path) for path in paths]
        self.likeness = build_likeness(data, vocabulary.han)
        self.slips = learn_slips([e for found in sets for e in found], vocabulary, self.likeness)
        typist = Typist(Confusions(vocabulary, self.likeness, self.slips), counts.lexicon)
        held_out = held_out_examples(
            corpus, typist, Namer(counts.names, counts.lexicon, data), per_source
        )
        # Folds are unbroken stretches, because one essay repeats its slips.
        parts = [[e for found in sets for e in _part(found, n)] for n in range(FOLDS)]
        extra = list(held_out)
        self.folds: list[Fold] = []
        for n, part in enumerate(parts):
            others = [example for other in parts if other is not part for example in other]
            slips = learn_slips(others, vocabulary, self.likeness)
            investigator = Investigator(model, counts, Confusions(vocabulary, self.likeness, slips))
            twins = [e._replace(text=text) for e in part for text in dict.fromkeys(e[:2])]
            self.folds.append((investigator, twins + _part(extra, n)))


def _part(examples: list[Example], n: int) -> list[Example]:
    return examples[len(examples) * n // FOLDS : len(examples) * (n + 1) // FOLDS]
