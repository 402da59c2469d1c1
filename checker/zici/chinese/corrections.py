"""From a strategy's suggestions to the corrections of a sentence, one for each wrong word."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from zici.chinese.default import DefaultStrategy, Suggestion

Changes = dict[int, str]

#: One slip clouds the evidence this far on each side, so those places are read again once it is
#: mended. That finds a second slip, and clears the innocent neighbours.
NEAR = 4
MOST_READINGS = 4
#: A further fix must be a word, and have this share of the best one's chance.
LEAST_FIX = 0.025


class Choice(NamedTuple):
    best: Suggestion
    #: Everything that was suggested in the same reading, likeliest first.
    rivals: list[Suggestion]


class Correction(NamedTuple):
    start: int
    end: int
    #: The least sure of the changes in the word.
    weakest: Suggestion
    fixes: list[Changes]


def changed(text: str, changes: Changes) -> str:
    for at, new in changes.items():
        text = text[:at] + new + text[at + 1 :]
    return text


def _together(choices: list[Choice]) -> Changes:
    return {at: new for choice in choices for at, new in choice.best.changes.items()}


def _choices(
    text: str,
    strategy: DefaultStrategy,
    threshold: float,
    allowed: Callable[[Changes, float], bool],
) -> list[Choice]:
    choices: list[Choice] = []
    within: set[int] | None = None
    for _ in range(MOST_READINGS):
        made = _together(choices)
        suggestions = [
            s
            for s in strategy.suggestions(changed(text, made), within)
            if s.probability >= LEAST_FIX * threshold and made.keys().isdisjoint(s.changes)
            if allowed(s.changes, s.probability)
        ]
        within = set()
        for best in suggestions:
            if best.probability >= threshold and within.isdisjoint(best.changes):
                choices.append(Choice(best, suggestions))
                within.update(range(min(best.changes) - NEAR, max(best.changes) + NEAR + 1))
        if not (within := within - _together(choices).keys()):
            break
    return choices


def corrections(
    text: str,
    strategy: DefaultStrategy,
    threshold: float,
    allowed: Callable[[Changes, float], bool],
) -> Iterator[Correction]:
    """In order of position. A span is the whole of the word that the writer meant."""
    choices = _choices(text, strategy, threshold, allowed)
    meant, lexicon = changed(text, _together(choices)), strategy.investigator.counts.lexicon
    words: list[tuple[int, int, list[Choice]]] = []
    for choice in sorted(choices, key=lambda choice: min(choice.best.changes)):
        places = choice.best.changes
        start, end = lexicon.word_at(meant, min(places))[0], lexicon.word_at(meant, max(places))[1]
        inside = [choice]
        while words and start < words[-1][1]:
            low, high, earlier = words.pop()
            start, end, inside = min(start, low), max(end, high), earlier + inside
        words.append((start, end, inside))
    for start, end, inside in words:
        weakest = min(inside, key=lambda choice: choice.best.probability)
        sure = _together([choice for choice in inside if choice is not weakest])
        others = [
            rival
            for rival in weakest.rivals
            if start <= min(rival.changes) <= max(rival.changes) < end
            and rival.probability >= LEAST_FIX * weakest.best.probability
        ]
        best, *further = (sure | s.changes for s in (weakest.best, *others))
        words_only = [fix for fix in further if changed(text, fix)[start:end] in lexicon.scores]
        yield Correction(start, end, weakest.best, [best, *words_only])
