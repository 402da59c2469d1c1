"""Fit the English rankers on learners' errors, generated errors and edited text."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from training.context import Context, Members
from training.data import Row, read_lines
from training.english.fit_tagger import treebank
from training.trees import Dataset, FittedRanker
from zici.english.check import BUNDLED_PROBABILITY
from zici.english.encoder_features import with_encoder
from zici.english.features import LEAST_COUNT, Candidate, CorrectionCounts, PairProposer
from zici.english.lexicon import SLOTS, Lexicon, Relation
from zici.english.pairs import Pair, Sentence
from zici.english.tagger import TOKEN, Tagger
from zici.pipeline.stages import Proposals
from zici.prose.sentences import sentences

FOLDS = 5
#: Sentences taken from each source of edited text.
PER_SOURCE = 7000
#: The weights of one example of each source. Learners' pairs marked correct hold many errors.
REAL_ERROR, GENERATED_ERROR, LEARNER, EDITED = 3.0, 0.05, 0.3, 1.0
#: The encoder is slow, so the reranker sees one in this many examples, but every real error.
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

    @property
    def is_real_error(self) -> bool:
        return bool(self.fixes) and not self.generated


def _fixes(row: Row, pair: Row) -> Iterator[tuple[int, str, str]]:
    """The slot, the written word and the intended word of each fix that changes one word."""
    if (slot := _SLOT_OF.get(pair["label"])) is not None:
        written = row["text"][slice(*pair[pair["label"]])].lower()
        for fix in filter(None, map(str.split, pair["fixes"])):
            yield slot, written, fix[-slot].lower()


def count_corrections(rows: list[Row], lexicon: Lexicon) -> CorrectionCounts:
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
    return CorrectionCounts(made, [dict(counts) for counts in uses])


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
    context: Context, chance: random.Random
) -> Iterator[tuple[list[Example], PairProposer]]:
    """Examples, with a proposer whose counts and corrections have not seen them."""
    lexicon, tagger = context.files.shared(Lexicon.load), context.files.shared(Tagger)
    data = context.data
    essays = data.rows("en.essays")
    for fold in range(FOLDS):
        start, end = len(essays) * fold // FOLDS, len(essays) * (fold + 1) // FOLDS
        others = count_corrections(essays[:start] + essays[end:], lexicon)
        yield list(_essay_examples(essays[start:end], tagger)), PairProposer(lexicon, others)
    corrections = count_corrections(essays, lexicon)
    texts = [text for text, _, _ in treebank(data.files("en.treebanks"))]
    yield list(_edited_examples(texts, tagger)), PairProposer(lexicon, corrections)
    for path in data.files("en.text"):
        lines = list(read_lines(path))
        texts = [text for line in lines for _, text in sentences(line)]
        texts = chance.sample(texts, min(PER_SOURCE, len(texts)))
        unseen = _without("\n".join(lines), lexicon)
        yield list(_edited_examples(texts, tagger)), PairProposer(unseen, corrections)


class ErrorGenerator:
    """Spoils a usual pair with a related word, as a learner would: a common one, by choice."""

    def __init__(self, lexicon: Lexicon, tagger: Tagger, chance: random.Random) -> None:
        self._tagger, self._random = tagger, chance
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


def _examples(context: Context) -> Iterator[tuple[Example, PairProposer]]:
    files, chance = context.files, random.Random(context.seed)
    errors = ErrorGenerator(files.shared(Lexicon.load), files.shared(Tagger), chance)
    for examples, proposer in tqdm(_groups(context, chance), desc="features"):
        spoilt = [
            errors.spoil(example, proposer.lexicon) for example in examples if not example.fixes
        ]
        yield from ((example, proposer) for example in examples + spoilt if example)


def _add(dataset: Dataset, example: Example, proposals: Proposals[Candidate], scale: float) -> None:
    right = [
        (candidate.slot, candidate.word) in example.fixes for candidate in proposals.candidates
    ]
    weight = example.weight * scale
    if example.is_real_error:
        # Another fix may be as good as the teacher's.
        weights = [weight if own else weight / 4 for own in right]
        dataset.add(proposals.features, [True] * len(right), weights)
    else:
        dataset.add(proposals.features, right, weight)


def _fit(dataset: Dataset, seed: int) -> FittedRanker:
    return dataset.fit(350, seed, num_leaves=12, min_data_in_leaf=100, scale_pos_weight=UNDERCOUNT)


def fit_ranker(context: Context) -> Members:
    dataset = Dataset()
    for example, proposer in _examples(context):
        _add(dataset, example, proposer.propose(example.sentence, example.pair), 1)
    corrections = count_corrections(
        context.data.rows("en.essays"), context.files.shared(Lexicon.load)
    )
    return {"corrections": asdict(corrections), "ranker": _fit(dataset, context.seed)}


def fit_reranker(context: Context) -> Members:
    dataset, encoder = Dataset(), context.model_set("full", "english").encoder("english")
    assert encoder
    for number, (example, proposer) in enumerate(_examples(context)):
        every = 1 if example.is_real_error else THINNING
        if number % every == 0:
            _add(
                dataset,
                example,
                with_encoder(proposer, example.sentence, example.pair, encoder),
                every,
            )
    return {"ranker": _fit(dataset, context.seed).backed_by(BUNDLED_PROBABILITY)}
