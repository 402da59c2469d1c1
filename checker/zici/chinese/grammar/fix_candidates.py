"""What might mend a span: nothing in its place, its words in another order, or other words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.grammar.spans import Kind, Span
from zici.chinese.language_model import LanguageModel
from zici.chinese.lexicon import LONGEST_WORD, Lexicon
from zici.chinese.vocabulary import END, RARE_HAN, START, Ids, Vocabulary
from zici.inference.runtime import Floats

#: A span is read again with this many tokens on each side.
READ = 6
#: How many words each source gives.
RECORDED, SYNONYMS, ALIKE, FITTING, GAP_FILLERS = 7, 3, 7, 3, 8
#: Only the writer knows who is meant, so a fix brings in none of these that the sentence lacks.
THIRD_PERSONS = frozenset("他她它")
_COMMON_WORDS = 15_000
#: The times that a word counts as having been meant, on top of its record.
_UNRECORDED = np.float32(0.3)


@dataclass(frozen=True)
class CorrectionCounts:
    """What learners did in the labelled training sets, and the words that share a sense."""

    swapped: dict[str, dict[str, int]]  # written: meant: times. Nothing is written for a gap.
    #: With spaces between them, which takes a third of the memory of lists.
    synonyms: dict[str, str]


class Fix(NamedTuple):
    text: str
    #: How well its ends suit the neighbours, by the language model's first pass.
    fit: float = 0.0


def window(analysis: Analysis, span: Span, new: list[list[int]]) -> tuple[Ids, int]:
    """The tokens around the span with each of `new` in its place, and where that starts."""
    before = [START, *analysis.ids[max(span.start - READ, 1) : span.start].tolist()]
    after = [*analysis.ids[span.end : -1][:READ].tolist(), END]
    return np.array([before + ids + after for ids in new], dtype=np.int64), len(before)


def _orders(written: str, words: list[str]) -> Iterable[str]:
    """The start moves to the end, or the two ends change places around the middle."""
    for at in range(1, len(written)):
        yield written[at:] + written[:at]
    for low, high in combinations(range(1, len(words)), 2):
        if low == 1 or high == len(words) - 1:
            yield "".join(words[high:] + words[low:high] + words[:low])


class _Words:
    """Every word that may be proposed, in arrays with a row for each."""

    def __init__(
        self, vocabulary: Vocabulary, lexicon: Lexicon, corrections: CorrectionCounts
    ) -> None:
        common = [word for word in lexicon.words[:_COMMON_WORDS].tolist() if len(word) <= 2]
        recorded = [word for meant in corrections.swapped.values() for word in meant]
        listed = np.unique([*common, *recorded, *" ".join(corrections.synonyms.values()).split()])
        ids, lengths = vocabulary.spelt(listed, LONGEST_WORD)
        self.texts, self.ids, self.lengths = (a[lengths > 0] for a in (listed, ids, lengths))
        self.first = self.ids[:, 0].astype(np.intp)
        self.last = self.ids[np.arange(len(self.ids)), self.lengths - 1].astype(np.intp)
        self.by_length = np.flatnonzero(self.lengths == 1), np.flatnonzero(self.lengths > 1)
        scores = [lexicon.scores.get(word, lexicon.unknown) for word in self.texts.tolist()]
        self.scores, self.omitted = np.array(scores, "f4"), self.times(corrections.swapped[""])

    def rows(self, words: Iterable[str]) -> Ids:
        """Those of the words that are here."""
        wanted = np.array(list(words), dtype=self.texts.dtype)
        rows = self.texts.searchsorted(wanted).clip(max=len(self.texts) - 1)
        found: Ids = rows[self.texts[rows] == wanted]
        return found

    def times(self, record: dict[str, int]) -> Floats:
        rows, times = self.rows(record), np.zeros(len(self.texts), dtype=np.float32)
        times[rows] = [record[word] for word in self.texts[rows].tolist()]
        return times


def _best(rows: Ids, most: int, scores: Floats) -> list[int]:
    return list(rows[np.argsort(-scores[rows])[:most]].tolist())


class FixProposer:
    def __init__(
        self, model: LanguageModel, lexicon: Lexicon, corrections: CorrectionCounts
    ) -> None:
        self._model, self._lexicon, self.corrections = model, lexicon, corrections

    @cached_property
    def _words(self) -> _Words:
        return _Words(self._model.vocabulary, self._lexicon, self.corrections)

    def _fits(self, analysis: Analysis, span: Span) -> Floats:
        """For each word, from the distributions in one blank, or in the two ends of a longer."""
        words, blanks = self._words, []
        for width in (1, 2):
            ids, at = window(analysis, span, [[RARE_HAN] * width])
            blanks += list(self._model.distributions(ids[0], np.arange(at, at + width)))
        longer = (blanks[1][words.first] + blanks[2][words.last] + words.scores) / 2
        fits: Floats = np.where(words.lengths == 1, blanks[0][words.first], longer)
        return fits

    def _other_words(self, analysis: Analysis, span: Span, written: str) -> list[Fix]:
        words, fits = self._words, self._fits(analysis, span)
        if span.kind == Kind.M:
            likely = fits + np.log(words.omitted + _UNRECORDED)
            sources = [(rows, GAP_FILLERS, likely) for rows in words.by_length]
        else:
            times = words.times(self.corrections.swapped.get(written, {}))
            shared = np.isin(words.ids, analysis.ids[span.start : span.end]).any(axis=1)
            sources = [
                (np.flatnonzero(times), RECORDED, fits / 2 + np.log(times + _UNRECORDED)),
                (words.rows(self.corrections.synonyms.get(written, "").split()), SYNONYMS, fits),
                (np.flatnonzero(shared), ALIKE, fits),
                *((rows, FITTING, fits) for rows in words.by_length),
            ]
        rows = dict.fromkeys(row for source in sources for row in _best(*source))
        found = (Fix(str(words.texts[row]), fits.item(row)) for row in rows)
        strangers = THIRD_PERSONS.difference(analysis.written)
        return [c for c in found if c.text != written and strangers.isdisjoint(c.text)]

    def __call__(self, analysis: Analysis, span: Span) -> list[Fix]:
        written = analysis.written[span.start : span.end]
        if span.kind == Kind.R:
            return [Fix("")]
        if span.kind == Kind.W:
            orders = dict.fromkeys(_orders(written, self._lexicon.cut(written)))
            return [Fix(order) for order in orders if order != written]
        return self._other_words(analysis, span, written)
