"""From chosen characters to whole words: a squiggle belongs under the word that was meant."""

from collections.abc import Iterator
from typing import NamedTuple

from zici.chinese.confusions import Kind
from zici.chinese.lexicon import Lexicon
from zici.chinese.sentence import Changes, changed
from zici.chinese.spelling.candidates import Operation
from zici.pipeline.stages import Choice, Scored, runners_up

#: A further fix must be a word, and have this share of the best one's probability.
RUNNER_UP = 0.025


class Respelling(NamedTuple):
    """A candidate by its offsets in the sentence, which hold from one pass to the next."""

    changes: Changes
    kind: Kind
    operation: Operation

    def around(self, most: int) -> range:
        """The offsets that it changes, and so many more on each side."""
        return range(min(self.changes) - most, max(self.changes) + most + 1)

    def is_varied_by(self, other: Respelling) -> bool:
        """Whether the other does the same to the same place, with other characters."""
        same = (self.operation, self.changes.keys()) == (other.operation, other.changes.keys())
        return same and self != other


class WrongWord(NamedTuple):
    start: int
    end: int
    #: The least sure of the changes in the word.
    weakest: Scored[Respelling]
    #: The best is first.
    fixes: list[Changes]


def together(choices: list[Choice[Respelling]]) -> Changes:
    return {at: new for choice in choices for at, new in choice.best.candidate.changes.items()}


def _by_word(
    text: str, choices: list[Choice[Respelling]], lexicon: Lexicon
) -> list[tuple[int, int, list[Choice[Respelling]]]]:
    """The span of each word of the mended text that has changes, with those."""
    meant = changed(text, together(choices))
    words: list[tuple[int, int, list[Choice[Respelling]]]] = []
    for choice in sorted(choices, key=lambda choice: min(choice.best.candidate.changes)):
        places = choice.best.candidate.changes
        start, end = (
            lexicon.word_at(meant, min(places)).start,
            lexicon.word_at(meant, max(places)).end,
        )
        inside = [choice]
        while words and start < words[-1][1]:
            low, high, earlier = words.pop()
            start, end, inside = min(start, low), max(end, high), earlier + inside
        words.append((start, end, inside))
    return words


def wrong_words(
    text: str, choices: list[Choice[Respelling]], lexicon: Lexicon
) -> Iterator[WrongWord]:
    """In order of position. Further fixes vary only the least sure change."""
    for start, end, inside in _by_word(text, choices, lexicon):
        weakest = min(inside, key=lambda choice: choice.best.probability)
        sure = together([choice for choice in inside if choice is not weakest])
        rivals = [
            rival
            for rival in weakest.rivals
            if rival.candidate.operation == Operation.REPLACE
            and all(start <= at < end for at in rival.candidate.changes)
        ]
        best, *further = (sure | r.changes for r in runners_up([weakest.best, *rivals], RUNNER_UP))
        words_only = [fix for fix in further if changed(text, fix)[start:end] in lexicon.scores]
        yield WrongWord(start, end, weakest.best, [best, *words_only])
