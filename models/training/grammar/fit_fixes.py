"""Learn which words learners confuse, leave out and misplace, and fit the rankers of fixes."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import Any

from tqdm import tqdm

from training.chinese.cedict import read_entries
from training.chinese.corpus import edited_sentences, load_corpus
from training.context import Context, Members
from training.grammar.batches import token_spans
from training.grammar.errors import ErrorGenerator, read_synonyms
from training.grammar.essays import Labelled, load_essays
from training.grammar.points.drills import load_drills
from training.trees import Dataset
from zici.chinese.analysis import Analysis
from zici.chinese.grammar.corrections import Corrections
from zici.chinese.grammar.fix_candidates import WORD_KINDS
from zici.chinese.grammar.fixes import FixFeatures
from zici.chinese.grammar.orders import clues
from zici.chinese.grammar.spans import LONGEST, Kind, Span
from zici.chinese.lexicon import Lexicon
from zici.chinese.models import ChineseModels
from zici.chinese.script import HAN
from zici.chinese.word_tables import LONGEST_WORD
from zici.inference.encoders.encoder import Encoder

FOLDS = 4
#: The language models have read the corrections of these sets, so they teach only word order.
READ_SETS = ("cged2015", "cged2016")
#: The set whose spans are its annotators'. The others' are from a diff, and often cut a word.
ANNOTATED = "cged2018"
#: How many errors each ranker is fitted on: from that set, from other learners, on grammar points,
#: and in edited text, so that typists' omissions are known too. The slow encoder sees fewer.
EXAMPLES = {"bundled": (3000, 3500, 2500, 1000), "full": (3000, 500, 600, 150)}
#: Randomised trees suit the smaller set of examples.
TREES: dict[str, dict[str, Any]] = {
    "bundled": {"trees": 250},
    "full": {"trees": 500, "extra_trees": True, "feature_fraction": 0.3},
}
#: Errors on grammar points that count as learners' corrections.
COUNTED_DRILLS = 6000
MOST_SYNONYMS, MOST_TRANSLATIONS = 12, 10
#: So many of the commonest words get translations and measure words.
COMMON_WORDS = 20_000
_EMPTY_WORDS = frozenset({"to", "a", "an", "the", "of", "sb", "sth", "one", "s", "be", "etc"})


def _translation(senses: Iterable[str]) -> str:
    english = re.findall("[a-z]+", re.sub(r"\(.*?\)", "", " ".join(senses)))
    distinct = dict.fromkeys(word for word in english if word not in _EMPTY_WORDS)
    return " ".join(list(distinct)[:MOST_TRANSLATIONS])


def _from_dictionaries(context: Context, lexicon: Lexicon) -> Corrections:
    entries = read_entries(context.data)
    common = {w: entries[w] for w in lexicon.words[:COMMON_WORDS].tolist() if w in entries}
    measure_words = {
        word: "".join(dict.fromkeys(own for entry in found for own in entry.measure_words))
        for word, found in common.items()
    }
    return Corrections(
        swapped={},
        moves={},
        synonyms={
            word: " ".join(others[:MOST_SYNONYMS])
            for word, others in read_synonyms(context.data, lexicon).items()
        },
        translations={
            word: _translation(sense for entry in found for sense in entry.senses)
            for word, found in common.items()
        },
        measure_words={noun: listed for noun, listed in measure_words.items() if listed},
    )


def _with_counts(known: Corrections, sentences: Iterable[Labelled]) -> Corrections:
    swapped: dict[str, Counter[str]] = defaultdict(Counter, {"": Counter()})
    moves: Counter[str] = Counter()
    for text, errors, _ in sentences:
        for kind, start, end, fixes in errors:
            for fix in filter(HAN.fullmatch, fixes):
                if kind in WORD_KINDS and max(len(fix), end - start) <= LONGEST_WORD:
                    swapped[text[start:end]][fix] += 1
                elif kind == Kind.W and 0 < end - start <= LONGEST:
                    moves.update(clues(text[start:end], fix))
    return replace(
        known,
        swapped={written: dict(meant) for written, meant in swapped.items()},
        moves={clue: times for clue, times in moves.items() if times > 1},
    )


def known_fixes(sentence: Labelled, analysis: Analysis) -> Iterator[tuple[Span, tuple[str, ...]]]:
    """The errors for which there is a choice of fixes, and whose right ones are given."""
    for span, error in zip(token_spans(sentence, analysis.offsets), sentence.errors, strict=True):
        if error.fixes and span.kind != Kind.R and span.end - span.start <= LONGEST:
            yield span, error.fixes


def unread(sentence: Labelled) -> Labelled:
    """The sentence with only those errors whose fixes the models cannot have learned by heart."""
    if sentence.source.startswith(READ_SETS):
        return sentence._replace(errors=tuple(e for e in sentence.errors if e.kind == Kind.W))
    return sentence


def _drills(context: Context, tries: int, chance: random.Random) -> list[Labelled]:
    """They never outnumber the learners' own sentences."""
    drills, tries = (
        context.shared(load_drills),
        min(tries, len(context.shared(load_essays).written)),
    )
    return [own for _ in range(tries) for own in drills.pair(chance) if own.errors]


def _examples(context: Context, model_set: str, chance: random.Random) -> list[list[Labelled]]:
    """For each fold, sentences with one error each."""
    kinds = WORD_KINDS if model_set == "full" else (*WORD_KINDS, Kind.W)
    written, (annotated, others, drills, generated) = (
        context.shared(load_essays).written,
        EXAMPLES[model_set],
    )
    errors = ErrorGenerator.of(context, chance)
    edited = edited_sentences(context.shared(load_corpus), 300, chance)
    # Twice as many are made as are needed, since some are of other kinds.
    spoilt = map(errors, chance.sample(edited, min(2 * generated, len(edited))))
    sources = (
        (annotated, [(n, s) for n, s in enumerate(written) if s.source == ANNOTATED]),
        (others, [(n, unread(s)) for n, s in enumerate(written) if s.source != ANNOTATED]),
        (drills, list(enumerate(_drills(context, 2 * drills, chance)))),
        (generated, list(enumerate(spoilt))),
    )
    folds: list[list[Labelled]] = [[] for _ in range(FOLDS)]
    for most, sentences in sources:
        single = [
            (number, sentence._replace(errors=(error,)))
            for number, sentence in sentences
            for error in sentence.errors
            if error.fixes and error.kind in kinds
        ]
        for number, sentence in chance.sample(single, min(most, len(single))):
            folds[_fold(number)].append(sentence)
    # Sorted, the errors of one sentence share its analysis.
    return [sorted(fold) for fold in folds]


def _fold(number: int) -> int:
    """Folds are made of stretches of sentences, because one essay repeats its errors."""
    return number // 100 % FOLDS


def _fit(context: Context, model_set: str, encoder: Encoder | None) -> Members:
    """Each fold gets the corrections of the others, as new text would."""
    models, chance = context.files.shared(ChineseModels), random.Random(context.seed)
    written = context.shared(load_essays).written
    known = _from_dictionaries(context, models.lexicon)
    drills, dataset = _drills(context, COUNTED_DRILLS, chance), Dataset()
    for fold, examples in enumerate(_examples(context, model_set, chance)):
        others = [sentence for number, sentence in enumerate(written) if _fold(number) != fold]
        features = FixFeatures(models, _with_counts(known, others + drills))
        for sentence in tqdm(examples, desc="fixes", mininterval=5, leave=False):
            analysis = models.analyse(sentence.text)
            for span, right in known_fixes(sentence, analysis):
                proposals = features.propose(analysis, span, encoder)
                dataset.add(proposals.features, [text in right for text in proposals.candidates])
    return {
        "ranker": dataset.fit(seed=context.seed, num_leaves=24, **TREES[model_set]),
        "corrections": asdict(_with_counts(known, written + drills)),
    }


def fit_fixes(context: Context) -> Members:
    return _fit(context, "bundled", None)


def fit_fix_reranker(context: Context) -> Members:
    encoder = context.model_set("full", "chinese").encoder("chinese")
    return {"ranker": _fit(context, "full", encoder)["ranker"]}
