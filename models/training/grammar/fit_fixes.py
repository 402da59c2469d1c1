"""Learn which words learners confuse and leave out, and fit the ranker of fixes."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from tqdm import tqdm

from training.chinese.corpus import edited_sentences, load_corpus
from training.context import Context, Members
from training.grammar.batches import token_spans
from training.grammar.errors import ErrorGenerator
from training.grammar.essays import Labelled, load_essays
from training.trees import Dataset
from zici.chinese.analysis import Analysis
from zici.chinese.grammar.fix_candidates import CorrectionCounts
from zici.chinese.grammar.fixes import FixFeatures
from zici.chinese.grammar.spans import LONGEST, Kind, Span
from zici.chinese.lexicon import LONGEST_WORD
from zici.chinese.models import ChineseModels
from zici.chinese.script import HAN

FOLDS = 4
#: The language models have read the corrections of the other sets, so those teach only word order,
#: for which this one gives few fixes.
UNREAD = "cged2018"
#: Sentences with a generated error, so that typists' omissions are known too.
GENERATED = 2500
MOST_SYNONYMS = 12


def count_corrections(
    sentences: Iterable[Labelled], synonyms: dict[str, list[str]]
) -> CorrectionCounts:
    swapped: dict[str, Counter[str]] = defaultdict(Counter, {"": Counter()})
    for text, errors, _ in sentences:
        for kind, start, end, fixes in errors:
            for fix in fixes if kind in (Kind.S, Kind.M) else ():
                if HAN.fullmatch(fix) and max(len(fix), end - start) <= LONGEST_WORD:
                    swapped[text[start:end]][fix] += 1
    shortened = {word: " ".join(others[:MOST_SYNONYMS]) for word, others in synonyms.items()}
    return CorrectionCounts({written: dict(meant) for written, meant in swapped.items()}, shortened)


def known_fixes(sentence: Labelled, analysis: Analysis) -> Iterator[tuple[Span, tuple[str, ...]]]:
    """The errors for which there is a choice of fixes, and whose right ones are given."""
    for span, error in zip(token_spans(sentence, analysis.offsets), sentence.errors, strict=True):
        if error.fixes and span.kind != Kind.R and span.end - span.start <= LONGEST:
            yield span, error.fixes


def _usable(sentence: Labelled) -> Labelled:
    if sentence.source.startswith("cged") and sentence.source != UNREAD:
        return sentence._replace(errors=tuple(e for e in sentence.errors if e.kind == Kind.W))
    return sentence


def fit_fixes(context: Context) -> Members:
    """Each fold gets the corrections of the others, as new text would."""
    models, chance = context.files.shared(ChineseModels), random.Random(context.seed)
    written, errors = context.shared(load_essays).written, ErrorGenerator.of(context, chance)
    edited = edited_sentences(context.shared(load_corpus), 300, chance)
    generated = [errors(text) for text in chance.choices(edited, k=min(GENERATED, len(edited)))]
    dataset = Dataset()
    for fold in tqdm(range(FOLDS), desc="fixes"):
        # Folds are made of stretches, because one essay repeats its errors.
        own = [sentence for n, sentence in enumerate(written) if n // 100 % FOLDS == fold]
        others = [sentence for n, sentence in enumerate(written) if n // 100 % FOLDS != fold]
        features = FixFeatures(models, count_corrections(others, errors.synonyms))
        for sentence in map(_usable, own + generated[fold::FOLDS]):
            if sentence.errors:
                analysis = models.analyse(sentence.text)
                for span, right in known_fixes(sentence, analysis):
                    proposals = features.propose(analysis, span)
                    dataset.add(
                        proposals.features, [text in right for text in proposals.candidates]
                    )
    return {
        "ranker": dataset.fit(250, context.seed, num_leaves=24),
        "corrections": asdict(count_corrections(written, errors.synonyms)),
    }
