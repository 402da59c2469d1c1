"""Which words BERT would put in a span."""

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.grammar.fix_words import FixWords, best
from zici.chinese.grammar.spans import Span
from zici.chinese.vocabulary import END, START
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Floats
from zici.pipeline.features import Features, Names

#: BERT reads this many tokens on each side of the blank, and so many in the reminder.
READ, REMINDER = 12, 4
#: How many words of each length it proposes, with the reminder and without.
MOST = {"reminded": 10, "blind": 3}
#: The score of a word of three or four characters, about which it is not asked.
_UNASKED = -30.0


class EncoderOpinion:
    """Four passes: a blank of one character and of two, each blind and with a reminder.

    A blank hides what the writer was trying to say. So the reminder first shows the span as it was
    written, as a sentence of its own, and BERT then prefers words of the same meaning (Qiang et al.
    2020, "Lexical simplification with pretrained encoders").
    """

    def __init__(self, encoder: Encoder, words: FixWords, analysis: Analysis, span: Span) -> None:
        ids, self._words = analysis.ids.tolist(), words
        before, after = ids[1 : span.start][-READ:], ids[span.end : -1][:READ]
        reminder = [*before[-REMINDER:], *ids[span.start : span.end], *after[:REMINDER], END]
        self._own = words.rows([analysis.written[span.start : span.end]])
        #: For each way of asking, the log probabilities (first or last character, word).
        self._ends: dict[str, Floats] = {}
        for name, start in (("reminded", [START, *reminder]), ("blind", [START])):
            ends = self._ends[name] = np.full((2, len(words.texts)), _UNASKED / 2, np.float32)
            (one,), two = (encoder.blanks(start + before, n, [*after, END]) for n in (1, 2))
            ends[:, words.single] = one[words.first[words.single]] / 2
            ends[0, words.double] = two[0, words.first[words.double]]
            ends[1, words.double] = two[1, words.last[words.double]]
        self._scores = {name: ends.sum(axis=0) for name, ends in self._ends.items()}

    def proposed(self) -> list[int]:
        return [
            row
            for name, scores in self._scores.items()
            for rows in (self._words.single, self._words.double)
            for row in best(rows, MOST[name], scores)
        ]

    def features(self, rows: list[int]) -> Features:
        words = self._words
        columns: dict[str | Names, Floats] = {}
        is_single = words.lengths[rows] == 1
        for name, scores in self._scores.items():
            own, others = scores[rows], scores.copy()
            others[self._own] = _UNASKED
            # One blank and two are separate questions, so a word is set against those as long.
            single, double = (np.logaddexp.reduce(others[r]) for r in (words.single, words.double))
            rivals = np.where(is_single, single, double)
            written = scores[self._own].max(initial=_UNASKED)
            found = {
                "score": own,
                "share": own - rivals,
                "rivals": rivals,
                "other_length": np.where(is_single, double, single),
                "behind_best": own - own.max(),
                "gain": own - written,
                "rank": np.argsort(np.argsort(-own)),
                "weaker_end": self._ends[name][:, rows].min(axis=0),
                "stronger_end": self._ends[name][:, rows].max(axis=0),
            }
            columns |= {f"encoder_{name}_{key}": column for key, column in found.items()}
        reminded, blind = (columns[f"encoder_{name}_share"] for name in MOST)
        both = reminded + blind / 2
        columns |= {
            # What the reminder adds is likeness of meaning.
            "encoder_likeness": reminded - blind,
            "encoder_both": both,
            "encoder_both_behind_best": both - both.max(),
        }
        return Features.of_columns(columns)
