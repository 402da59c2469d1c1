"""Rank a span's candidates by the sentence score that each gives, and by learners' habits."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from zici.chinese.candidates import Reading
from zici.chinese.default import Investigator
from zici.chinese.vocabulary import RARE_HAN
from zici.grammar.candidates import Candidate, Habits, Proposer, window
from zici.grammar.features import ngram_counts
from zici.grammar.spans import Span
from zici.inference.runtime import Floats, Ranker

#: The sentence score sums the tokens of the span, and this many on each side.
SCORED = 3
#: The columns of evidence that say what a fix does to the sentence's score and n-grams.
GAINS = 9


class Fix(NamedTuple):
    text: str
    #: The chance that it is the right one, if the span is an error.
    chance: float
    gains: Floats


class FixWeigher:
    def __init__(self, investigator: Investigator, habits: Habits) -> None:
        self._model, self._counts = investigator.model, investigator.counts
        self._sound = investigator.confusions.sound
        self._propose = Proposer(self._model, self._counts.lexicon, habits)

    def _scores(self, reading: Reading, span: Span, texts: list[str]) -> Floats:
        """With each text in the span: scores of the whole, its parts, and the n-grams near it."""
        by_length, ids = defaultdict(list), self._model.vocabulary.ids
        for number, text in enumerate(texts):
            by_length[len(text)].append(number)
        rows = np.empty((len(texts), GAINS), dtype=np.float32)
        for length, numbers in by_length.items():
            new = [[ids.get(character, RARE_HAN) for character in texts[n]] for n in numbers]
            variants, start = window(reading, span, new)
            low, high = max(start - SCORED, 1), min(start + length + SCORED, variants.shape[1] - 1)
            if low == high:
                rows[numbers] = 0
                continue
            scores = self._model.scores(variants, np.arange(low, high))
            parts = np.split(scores, [start - low, start - low + length], axis=1)
            ngrams = ngram_counts(variants, self._counts.ngrams)
            crossing = [ngrams[:, max(start - n, 0) : start + length, n] for n in (1, 2, 3)]
            rows[numbers] = np.column_stack(
                [
                    scores.sum(axis=1),
                    *(part.sum(axis=1) for part in parts),
                    scores.min(axis=1),
                    *(counts.mean(axis=1) for counts in crossing),
                    crossing[0].min(axis=1),
                ]
            )
        return rows

    def _kinship(self, written: str, candidate: Candidate) -> list[float]:
        habits, lexicon, text = self._propose.habits, self._counts.lexicon, candidate.text
        record = habits.swapped.get(written, {})
        return [
            candidate.fit,
            len(text),
            len(written),
            record.get(text, 0),
            record.get(text, 0) / (sum(record.values()) + 2),
            habits.swapped.get(text, {}).get(written, 0),
            text in habits.synonyms.get(written, "").split(),
            len(set(text) & set(written)),
            self._sound(text) == self._sound(written),
            lexicon.scores.get(text, lexicon.unknown),
            lexicon.scores.get(written, lexicon.unknown),
            len(lexicon.cut(text)) - len(lexicon.cut(written)),
        ]

    def __call__(self, reading: Reading, span: Span) -> tuple[list[str], Floats]:
        """The span's candidates, and a row of evidence on each."""
        written, candidates = reading.written[span.start : span.end], self._propose(reading, span)
        texts = [candidate.text for candidate in candidates]
        if not texts:
            return [], np.empty((0, 0), dtype=np.float32)
        scores = self._scores(reading, span, [written, *texts])
        kinship = np.array([self._kinship(written, candidate) for candidate in candidates])
        both = scores[1:, 0] + kinship[:, 0] / 2 + 2 * np.log(kinship[:, 3] + 0.3)
        relative = np.column_stack([scores[1:], kinship[:, 0], both])
        columns = [
            scores[1:] - scores[0],
            relative - relative.max(axis=0),
            relative,
            kinship,
            [(span.kind, reading.written.count(text) if text else 0) for text in texts],
        ]
        return texts, np.column_stack(columns).astype(np.float32)


def ranked(texts: list[str], evidence: Floats, ranker: Ranker) -> list[Fix]:
    """Likeliest first."""
    chances = ranker(evidence).tolist() if len(texts) > 1 else [1.0] * len(texts)
    fixes = map(Fix, texts, chances, evidence[:, :GAINS])
    return sorted(fixes, key=lambda fix: -fix.chance)
