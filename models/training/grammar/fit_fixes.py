"""Learn which words learners confuse and leave out, and fit the ranker of fixes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from training.grammar.essays import Essays, Labelled
from training.grammar.learner import Learner
from training.grammar.lessons import token_spans
from training.trees import fit_trees
from zici.chinese.candidates import Reading
from zici.chinese.default import Investigator
from zici.chinese.lexicon import LONGEST_WORD
from zici.chinese.script import HAN
from zici.grammar.candidates import Habits
from zici.grammar.fixes import FixWeigher
from zici.grammar.spans import LONGEST, Kind, Span
from zici.inference.archives import write_archive

FOLDS = 4
#: The language models have read the corrections of the other sets, so those teach only word order,
#: for which this one gives few fixes.
UNREAD = "cged2018"
#: Sentences with a generated error, so that typists' omissions are known too.
GENERATED = 2500
MOST_SYNONYMS = 12


def learn_habits(sentences: Iterable[Labelled], synonyms: dict[str, list[str]]) -> Habits:
    swapped: dict[str, Counter[str]] = defaultdict(Counter, {"": Counter()})
    for text, errors, _ in sentences:
        for kind, start, end, fixes in errors:
            for fix in fixes if kind in (Kind.S, Kind.M) else ():
                if HAN.fullmatch(fix) and max(len(fix), end - start) <= LONGEST_WORD:
                    swapped[text[start:end]][fix] += 1
    shortened = {word: " ".join(others[:MOST_SYNONYMS]) for word, others in synonyms.items()}
    return Habits({written: dict(meant) for written, meant in swapped.items()}, shortened)


def known_fixes(sentence: Labelled, reading: Reading) -> Iterator[tuple[Span, tuple[str, ...]]]:
    """The errors for which there is a choice of fixes, and whose right ones are given."""
    for span, error in zip(token_spans(sentence, reading.offsets), sentence.errors, strict=True):
        if error.fixes and span.kind != Kind.R and span.end - span.start <= LONGEST:
            yield span, error.fixes


def fit_fixes(
    essays: Essays, learner: Learner, edited: list[str], investigator: Investigator, folder: Path
) -> None:
    """Each fold is read with the habits of the others, as new text would be."""
    rows, labels = [], []
    generated = list(map(learner, learner.random.choices(edited, k=min(GENERATED, len(edited)))))
    for fold in tqdm(range(FOLDS), desc="fixes"):
        # Folds are made of stretches, because one essay repeats its errors.
        inside = [n // 100 % FOLDS == fold for n in range(len(essays.written))]
        others = (s for s, own in zip(essays.written, inside, strict=True) if not own)
        weigh = FixWeigher(investigator, learn_habits(others, learner.synonyms))
        own = [s for s, own in zip(essays.written, inside, strict=True) if own]
        for sentence in own + generated[fold::FOLDS]:
            if sentence.source.startswith("cged") and sentence.source != UNREAD:
                sentence = sentence._replace(
                    errors=tuple(e for e in sentence.errors if e.kind == Kind.W)
                )
            if not sentence.errors:
                continue
            reading = Reading.of(sentence.text, investigator.model)
            for span, fixes in known_fixes(sentence, reading):
                texts, evidence = weigh(reading, span)
                rows += list(evidence)
                labels += [text in fixes for text in texts]
    ranker = fit_trees(rows, labels, np.ones(len(labels)), 250, num_leaves=24)
    habits = learn_habits(essays.written, learner.synonyms)
    write_archive(folder, "grammar-fixes", ranker=ranker, habits=asdict(habits))
