"""Words: where they begin and end, and how common they are."""

import math
from typing import NamedTuple

LONGEST_WORD = 4


class Segment(NamedTuple):
    start: int
    end: int
    #: The log probability of the best cut of the text around this word.
    score: float


class Lexicon:
    def __init__(self, counts: dict[str, int]) -> None:
        total = math.log(sum(counts.values()))
        self.scores = {word: math.log(count) - total for word, count in counts.items()}
        self.unknown = -total

    def word_at(self, text: str, at: int) -> Segment:
        """The word that holds `text[at]`, in the likeliest cut of the text near it."""
        low, high = max(at - LONGEST_WORD, 0), min(at + LONGEST_WORD + 2, len(text))
        best = {low: (0.0, low)}
        for end in range(low + 1, high + 1):
            choice = (best[end - 1][0] + self.scores.get(text[end - 1], self.unknown), end - 1)
            for start in range(max(low, end - LONGEST_WORD), end - 1):
                if score := self.scores.get(text[start:end]):
                    choice = max(choice, (best[start][0] + score, start))
            best[end] = choice
        end = high
        while best[end][1] > at:
            end = best[end][1]
        return Segment(best[end][1], end, best[high][0])
