"""Fit the English ranker on learners' errors, generated errors and edited text."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from training.english.fit_lexicon import text_files
from training.english.fit_tagger import treebank
from training.files import Row, read_lines, read_rows
from training.trees import fit_trees
from zici.english.evidence import LEAST_COUNT, Corrections, Weighed, gather
from zici.english.lexicon import SLOTS, Lexicon, Relation
from zici.english.pairs import Pair, Sentence
from zici.english.second_opinion import weigh
from zici.english.tagger import TOKEN, Tagger
from zici.inference.archives import write_archive
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Floats
from zici.prose.sentences import sentences

FOLDS = 5
#: Sentences taken from each source of edited text.
PER_SOURCE = 7000
#: The weights of one example of each source. Learners' pairs marked correct hold many errors.
REAL_ERROR, GENERATED_ERROR, LEARNER, EDITED = 3.0, 0.05, 0.3, 1.0
#: The encoder is slow, so the judge sees one in this many of the examples other than real errors.
THINNING = 4
#: Teachers' labels miss most errors, so each one stands for this many.
UNDERCOUNT = 5
#: How readily a learner writes a word so related for the right one.
_CONFUSABLE = {
    Relation.STEM: 6.0,
    Relation.DEGREE: 3.0,
    Relation.SYNONYM: 1.0,
    Relation.SPELLING: 0.3,
    Relation.SIMILAR: 0.2,
    Relation.COUSIN: 0.1,
}
_SLOT_OF = {"adj": 0, "noun": 1}


class Example(NamedTuple):
    sentence: Sentence
    pair: Pair
    fixes: set[tuple[int, str]]  # slot and word; empty for a correct pair
    weight: float
    generated: bool = False


def _fixes(row: Row, pair: Row) -> Iterator[tuple[int, str, str]]:
    """The slot, the written word and the intended word of each fix that changes one word."""
    if (slot := _SLOT_OF.get(pair["label"])) is not None:
        written = row["text"][slice(*pair[pair["label"]])].lower()
        for fix in filter(None, map(str.split, pair["fixes"])):
            yield slot, written, fix[-slot].lower()


def learn_corrections(rows: list[Row], lexicon: Lexicon) -> Corrections:
    made: list[dict[str, dict[str, int]]] = [{} for _ in SLOTS]
    uses: list[Counter[str]] = [Counter() for _ in SLOTS]
    for row in rows:
        for pair in row["pairs"]:
            for name, slot in _SLOT_OF.items():
                uses[slot][row["text"][slice(*pair[name])].lower()] += 1
            for slot, written, intended in _fixes(row, pair):
                ids = [lexicon.ids.get(word) for word in (written, intended)]
                if None not in ids and lexicon.plural[ids[0]] == lexicon.plural[ids[1]]:
                    times = made[slot].setdefault(written, {})
                    times[intended] = times.get(intended, 0) + 1
    return Corrections(made, [dict(counts) for counts in uses])


def _essay_examples(rows: list[Row], tagger: Tagger) -> Iterator[Example]:
    for row in rows:
        if row["pairs"]:
            sentence = Sentence(row["text"], tagger)
            labelled = {(*pair["adj"], *pair["noun"]): pair for pair in row["pairs"]}
            for pair in sentence.pairs():
                label = labelled.get((*sentence.spans[pair.adjective], *sentence.spans[pair.noun]))
                if label and label["label"] == "ok":
                    yield Example(sentence, pair, set(), LEARNER)
                elif label and (fixes := {(s, word) for s, _, word in _fixes(row, label)}):
                    yield Example(sentence, pair, fixes, REAL_ERROR)


def _edited_examples(texts: list[str], tagger: Tagger) -> Iterator[Example]:
    for text in texts:
        sentence = Sentence(text, tagger)
        yield from (Example(sentence, pair, set(), EDITED) for pair in sentence.pairs())


def _without(text: str, lexicon: Lexicon) -> Lexicon:
    """The lexicon as if it had not counted this text, which then stands for a new domain."""
    size = len(lexicon.words)
    ids = [lexicon.ids.get(token, -1) for token in TOKEN.findall(text)]
    keys = Counter(a * size + n for a, n in pairwise(ids) if a >= 0 and n >= 0)
    counts = np.maximum(
        lexicon.pair_counts - np.array([keys[k] for k in lexicon.pair_keys.tolist()]), 0
    )
    totals = [np.bincount(words, counts, size) for words in np.divmod(lexicon.pair_keys, size)]
    return replace(lexicon, pair_counts=counts, totals=np.array(totals, dtype=np.int32))


def _groups(
    data: Path, lexicon: Lexicon, tagger: Tagger
) -> Iterator[tuple[list[Example], Lexicon, Corrections]]:
    """Examples, with a lexicon and corrections that have not seen them."""
    essays = read_rows(data / "en/train/realec.jsonl.xz")
    for fold in range(FOLDS):
        start, end = len(essays) * fold // FOLDS, len(essays) * (fold + 1) // FOLDS
        others = learn_corrections(essays[:start] + essays[end:], lexicon)
        yield list(_essay_examples(essays[start:end], tagger)), lexicon, others
    corrections = learn_corrections(essays, lexicon)
    texts = [text for text, _, _ in treebank(data, "train")]
    yield list(_edited_examples(texts, tagger)), lexicon, corrections
    for path in text_files(data):
        lines = list(read_lines(path))
        texts = [text for line in lines for _, text in sentences(line)]
        texts = random.Random(0).sample(texts, min(PER_SOURCE, len(texts)))
        yield (
            list(_edited_examples(texts, tagger)),
            _without("\n".join(lines), lexicon),
            corrections,
        )


class Learner:
    """Spoils a usual pair with a related word, as a learner would: a common one, by choice."""

    def __init__(self, lexicon: Lexicon, tagger: Tagger) -> None:
        self._tagger, self._random = tagger, random.Random(0)
        self._stand_ins: dict[tuple[int, int], dict[int, float]] = defaultdict(dict)
        known = lexicon.learner_frequency + lexicon.frequency / 500
        for slot in SLOTS:
            for wrong in range(len(lexicon.words)):
                for right, how in lexicon.related(slot, wrong).items():
                    ease = max(weight for r, weight in _CONFUSABLE.items() if how & r)
                    share = known[wrong] / (known[wrong] + known[right])
                    self._stand_ins[slot, right][wrong] = ease * share

    def spoil(self, example: Example, lexicon: Lexicon) -> Example | None:
        sentence, pair = example.sentence, example.pair
        ids = [lexicon.ids.get(sentence.lower(at), -1) for at in pair]
        slot = self._random.choices(SLOTS, (0.65, 0.35))[0]
        if -1 in ids or not (others := self._stand_ins.get((slot, ids[slot]))):
            return None
        both = np.array([ids, ids])
        both[1, slot] = self._random.choices(list(others), list(others.values()))[0]
        usual, spoilt = lexicon.count_both_numbers(*both.T)
        # A swap that gives another usual pair is no error.
        if usual < LEAST_COUNT or spoilt * 10 > usual:
            return None
        words = list(sentence.words)
        words[pair[slot]] = lexicon.words[both[1, slot]]
        changed = Sentence(" ".join(words), self._tagger)
        if pair not in changed.pairs():
            return None
        weight = GENERATED_ERROR * min(sum(others.values()) / 3, 2)
        return Example(changed, pair, {(slot, sentence.lower(pair[slot]))}, weight, generated=True)


def _rows(example: Example, weighed: Weighed, scale: float) -> Iterator[tuple[Floats, bool, float]]:
    _, _, fixes, weight, generated = example
    for candidate, evidence in zip(*weighed, strict=True):
        right = (candidate.slot, candidate.word) in fixes
        # In a real error, another fix may be as good as the teacher's.
        plausible = bool(fixes) and not generated
        yield evidence, right or plausible, weight * scale / (4 if plausible and not right else 1)


def _fit(rows: list[tuple[Floats, bool, float]]) -> bytes:
    evidence, labels, weights = zip(*rows, strict=True)
    options = {"num_leaves": 12, "min_data_in_leaf": 100, "scale_pos_weight": UNDERCOUNT}
    return fit_trees(evidence, labels, weights, 350, **options)


def fit_ranker(data: Path, encoder: Encoder, folder: Path) -> None:
    """Fit the ranker, and the judge that takes its place with the second opinion."""
    lexicon, tagger = Lexicon.load(folder), Tagger(folder)
    learner = Learner(lexicon, tagger)
    first: list[tuple[Floats, bool, float]] = []
    second = first.copy()
    for examples, unseen, corrections in tqdm(_groups(data, lexicon, tagger), desc="evidence"):
        examples += filter(None, [learner.spoil(e, unseen) for e in examples if not e.fixes])
        for number, example in enumerate(examples):
            asked = example.sentence, example.pair, unseen, corrections
            first += _rows(example, gather(*asked), 1)
            every = 1 if example.fixes and not example.generated else THINNING
            if number % every == 0:
                second += _rows(example, weigh(*asked, encoder), every)
    corrections = learn_corrections(read_rows(data / "en/train/realec.jsonl.xz"), lexicon)
    write_archive(
        folder,
        "english-ranker",
        corrections=asdict(corrections),
        ranker=_fit(first),
        judge=_fit(second),
    )
