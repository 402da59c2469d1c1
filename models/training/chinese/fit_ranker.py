"""Fit the default strategy's gate and ranker on real slips, generated slips and clean text."""

import random
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from training.archives import write_archive
from training.chinese.corpus import Corpus, spelling_sets
from training.chinese.likeness import build_likeness
from training.chinese.slips import Example, Typist, learn_slips
from training.files import read_rows
from training.trees import fit_trees
from zici.chinese.candidates import Candidate, Reading
from zici.chinese.confusions import Confusions
from zici.chinese.default import Investigator
from zici.chinese.evidence import Counts
from zici.chinese.language_model import LanguageModel
from zici.prose.sentences import sentences
from zici.runtime import Floats, Ranker

FOLDS = 5
#: Held-out sentences taken from each text file, at most.
PER_SOURCE = 1500
#: Sources that hold too many real slips to stand for clean text.
UNCLEAN = ("news.crud", "tech.lctt", "learner")
GENERATED_SHARE, GENERATED_WEIGHT = 0.5, 0.5

Fold = tuple[Investigator, list[Example]]
Gather = Callable[[Investigator, Reading], tuple[list[Candidate], Floats]]


def labelled_examples(path: Path) -> list[Example]:
    return [
        Example(text, row["target"][start : start + len(text)])
        for row in read_rows(path)
        if len(row["text"]) == len(row["target"])
        for start, text in sentences(row["text"])
    ]


def _held_out_examples(corpus: Corpus, typist: Typist) -> list[Example]:
    chance = random.Random(0)
    examples = []
    for name, texts in corpus.held_out.items():
        if not name.startswith(UNCLEAN):
            for text in chance.sample(texts, min(len(texts), PER_SOURCE)):
                examples.append(Example(text, text))
                if chance.random() < GENERATED_SHARE:
                    examples.append(Example(typist(text), text, GENERATED_WEIGHT))
    return examples


def rows(
    folds: list[Fold], gather: Gather, every: int = 1
) -> tuple[Floats, list[bool], list[float]]:
    """The evidence on each candidate, whether it is the correction, and its weight."""
    evidence, labels, weights = [], [], []
    work = [(judge, example) for judge, examples in folds for example in examples[::every]]
    for investigator, (text, target, weight) in tqdm(work, desc="evidence", mininterval=2):
        reading = Reading.of(text, investigator.model)
        candidates, found = gather(investigator, reading)
        if candidates:
            evidence.append(found)
        for candidate in candidates:
            offsets = reading.offsets[candidate.at : candidate.at + len(candidate.ids)]
            labels.append(investigator.intended(candidate) == "".join(target[o] for o in offsets))
            weights.append(weight)
    return np.concatenate(evidence), labels, weights


def fit_ranker(corpus: Corpus, data: Path, folder: Path) -> None:
    model, counts = LanguageModel(folder), Counts(folder)
    vocabulary = model.vocabulary
    likeness = build_likeness(data, vocabulary.han)
    sets = [labelled_examples(path) for path in spelling_sets(data, "train")]
    slips = learn_slips([example for found in sets for example in found], vocabulary, likeness)
    held_out = _held_out_examples(
        corpus, Typist(Confusions(vocabulary, likeness, slips), counts.lexicon)
    )
    # A sentence is judged with the slips of the other folds, as a new sentence would be. Folds are
    # unbroken stretches, because one essay repeats its slips.
    parts = [
        [
            e
            for found in sets
            for e in found[len(found) * n // FOLDS : len(found) * (n + 1) // FOLDS]
        ]
        for n in range(FOLDS)
    ]
    folds = []
    for n, part in enumerate(parts):
        others = [example for other in parts if other is not part for example in other]
        confusions = Confusions(vocabulary, likeness, learn_slips(others, vocabulary, likeness))
        corrected = [Example(e.target, e.target) for e in part if e.text != e.target]
        examples = part + corrected + held_out[n::FOLDS]
        folds.append((Investigator(model, counts, confusions), examples))
    gate = fit_trees(*rows(folds, Investigator.quick, every=3), trees=80, learning_rate=0.12)
    served = Ranker(gate)
    ranker = fit_trees(*rows(folds, lambda judge, reading: judge.full(reading, served)), trees=600)
    write_archive(
        folder,
        "chinese-ranker",
        likeness=asdict(likeness),
        slips=asdict(slips),
        gate=gate,
        ranker=ranker,
    )
