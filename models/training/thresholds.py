"""Choose thresholds on the dev sets: the best score within a budget of false alarms."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from training.chinese.examples import placed_examples
from training.context import Context
from training.data import Row
from training.runner import Thresholds
from zici.chinese.grammar.check import GrammarCheck
from zici.chinese.grammar.features import TAGGED
from zici.chinese.spelling.check import SpellingCheck
from zici.english import check as word_choice
from zici.findings import Flag, edited
from zici.papers.cged import TYPES
from zici.pipeline.check import LearnedCheck
from zici.pipeline.options import Options
from zici.prose.sentences import sentences
from zici.rules import LEARNED, RULES

#: The thresholds that are tried. A check runs once, at the lowest.
GRID: list[float] = [round(value, 2) for value in np.arange(0.1, 0.96, 0.01).tolist()]
#: The most findings per 1,000 Han characters or English words of edited text, by model set and
#: profile. A profile's budget is split between Chinese spelling and grammar.
SPELLING_ALARMS = {
    "bundled": {"default": 0.3, "thorough": 0.8, "cged": 0.2},
    "full": {"default": 0.2, "thorough": 0.6, "cged": 0.15},
}
GRAMMAR_ALARMS = {"thorough": 0.8}
#: For each of the three rules.
ENGLISH_ALARMS = {"default": 0.25, "thorough": 0.6, "cged": 0.6}
#: The least share of first fixes that are the teacher's, by rule. A pair has more good fixes than
#: the one that is labelled. The profiles for learners need only a part of that share.
ENGLISH_PRECISION = {"en-adjective-noun": 0.33, "en-preposition": 0.58, "en-word": 0.52}
PART_OF_PRECISION = {"default": 1.0, "thorough": 0.7, "cged": 0.7}
#: For `cged`, the share of the shared task's correct units that grammar may flag.
FALSE_POSITIVE_RATE = 0.28


class Outcomes(NamedTuple):
    """For each finding in the labelled sets, its confidence and whether it is right."""

    confidence: np.ndarray
    right: np.ndarray
    errors: int

    def precision(self, threshold: float) -> float:
        shown = self.right[self.confidence >= threshold]
        return float(shown.mean()) if len(shown) else 1.0

    def score(self, threshold: float, beta: float) -> float:
        shown = self.confidence >= threshold
        return float(
            (1 + beta**2) * self.right[shown].sum() / max(beta**2 * self.errors + shown.sum(), 1)
        )


def _flags(
    check: LearnedCheck[Any, Any], rows: list[Row], profile: str
) -> list[list[tuple[int, Flag]]]:
    """Each row's flags at the lowest threshold, with the offsets of their sentences."""
    lowest = {purpose: {profile: GRID[0]} for purpose in ("finding", *word_choice.RULES)}
    check.thresholds = lowest | {"sentence": {profile: 0.0}}
    return [
        [
            (start, flag)
            for start, text in sentences(row["text"])
            for flag in check.run(text, Options(profile))
        ]
        for row in tqdm(rows, desc="dev", mininterval=5, leave=False)
    ]


def _outcomes(
    rows: list[Row],
    flags: list[list[tuple[int, Flag]]],
    is_right: Callable[[Row, int, Flag], bool],
    errors: int,
) -> Outcomes:
    found = [(row, *placed) for row, own in zip(rows, flags, strict=True) for placed in own]
    confidence = np.array([flag.confidence for _, _, flag in found])
    return Outcomes(confidence, np.array([is_right(*item) for item in found], dtype=bool), errors)


def _alarm_rates(
    check: LearnedCheck[Any, Any], clean: list[Row], profile: str, unit: str
) -> list[float]:
    """For each threshold, the findings per 1,000 units of edited text."""
    confidence = np.array(
        [flag.confidence for own in _flags(check, clean, profile) for _, flag in own]
    )
    size = sum(len(re.findall(unit, row["text"])) for row in clean)
    return [1000 * int(np.count_nonzero(confidence >= threshold)) / size for threshold in GRID]


def best_threshold(
    outcomes: Outcomes, alarms: Sequence[float], budget: float, beta: float
) -> float:
    """Of equally good ones, the highest. If none keeps the budget, the highest of all."""
    allowed = [threshold for threshold, rate in zip(GRID, alarms, strict=True) if rate <= budget]
    return max(reversed(allowed), key=lambda own: outcomes.score(own, beta), default=GRID[-1])


def _beta(profile: str, default: float) -> float:
    """How many times as much recall counts as precision."""
    return 2.0 if profile == "thorough" else default


def _mends(row: Row, start: int, flag: Flag) -> bool:
    example = next(own for at, own in placed_examples(row, "dev") if at == start)
    return example.is_mended_as(edited(example.text, flag.fixes[0], 0, len(example.text)))


def spelling(model_set: str, context: Context) -> Thresholds:
    check, rows = (
        SpellingCheck(context.model_set(model_set, "chinese")),
        context.data.rows("zh.dev-slips"),
    )
    errors = sum(len(row["errors"]) for row in rows)
    outcomes = _outcomes(rows, _flags(check, rows, "default"), _mends, errors)
    alarms = _alarm_rates(check, context.data.rows("zh.dev-clean"), "default", "[\u3400-\u9fff]")
    budgets = SPELLING_ALARMS[model_set]
    return {
        "finding": {p: best_threshold(outcomes, alarms, budgets[p], _beta(p, 1)) for p in LEARNED}
    }


def _has_labelled_span(row: Row, start: int, flag: Flag) -> bool:
    own = TYPES[RULES[flag.rule].code], start + flag.start, start + flag.end
    return any((error["type"], error["start"], error["end"]) == own for error in row["errors"])


def _sentence_threshold(check: GrammarCheck, correct: list[Row], threshold: float) -> float:
    """The lowest that keeps the false positive rate."""
    check.thresholds = {"finding": {"cged": threshold}, "sentence": {"cged": 0.0}}
    options, highest_totals = Options("cged"), []
    for row in correct:
        flagged = [text for _, text in sentences(row["text"]) if check.run(text, options)]
        totals = [
            check.propose(check.prepare(text, options)).features[TAGGED].sum() for text in flagged
        ]
        highest_totals.append(max(totals, default=-1))
    kept = (
        t for t in (0.0, *GRID) if np.mean(np.array(highest_totals) >= t) <= FALSE_POSITIVE_RATE
    )
    return next(kept, GRID[-1])


def grammar(model_set: str, context: Context) -> Thresholds:
    check, rows = (
        GrammarCheck(context.model_set(model_set, "chinese"), rerank_fixes=False),
        context.data.rows("zh.dev-essays"),
    )
    errors = sum(len(row["errors"]) for row in rows)
    outcomes = _outcomes(rows, _flags(check, rows, "cged"), _has_labelled_span, errors)
    finding = {"cged": best_threshold(outcomes, [0] * len(GRID), 0, beta=1.5)}
    for profile, budget in GRAMMAR_ALARMS.items():
        alarms = _alarm_rates(check, context.data.rows("zh.dev-clean"), profile, "[\u3400-\u9fff]")
        finding[profile] = best_threshold(outcomes, alarms, budget, _beta(profile, 1))
    total = _sentence_threshold(check, [row for row in rows if not row["errors"]], finding["cged"])
    return {"finding": finding, "sentence": {"thorough": 0.0, "cged": total}}


def _makes_a_correction(row: Row, start: int, flag: Flag) -> bool:
    low, high, word = flag.fixes[0][-1]
    return any(
        (error["start"], error["end"]) == (start + low, start + high) and word in error["fixes"]
        for error in row["errors"]
    )


def english(model_set: str, context: Context) -> Thresholds:
    """Each rule has its own. It is the lowest that keeps both the precision and the budget."""
    check = word_choice.WordChoiceCheck(context.model_set(model_set, "english"))
    rows, clean = context.data.rows("en.dev-essays"), context.data.rows("en.dev-clean")
    flags, alarms = (_flags(check, own, "default") for own in (rows, clean))
    words, found = sum(len(row["text"].split()) for row in clean), {}
    for rule, least in ENGLISH_PRECISION.items():
        own = [[placed for placed in of_row if placed[1].rule == rule] for of_row in flags]
        outcomes = _outcomes(rows, own, _makes_a_correction, 0)
        false = np.array([f.confidence for row in alarms for _, f in row if f.rule == rule])
        found[rule] = {
            profile: next(
                (
                    threshold
                    for threshold in GRID
                    if 1000 * np.count_nonzero(false >= threshold) / words <= budget
                    and outcomes.precision(threshold) >= least * PART_OF_PRECISION[profile]
                ),
                GRID[-1],
            )
            for profile, budget in ENGLISH_ALARMS.items()
        }
    return found
