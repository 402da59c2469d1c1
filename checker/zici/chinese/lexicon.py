"""Words: where they begin and end, and how common they are."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zici.chinese.word_tables import ABSENT, LONGEST_WORD, WordTable


class Segment(NamedTuple):
    start: int
    end: int
    #: The log probability of the best cut of the text around this word.
    score: float


class Lexicon:
    def __init__(self, words: NDArray[np.str_], counts: NDArray[np.int32]) -> None:
        """The commonest word is first."""
        self.words, self.unknown = words, -math.log(counts.sum())
        self._scores = np.log(counts) + self.unknown
        self.scores: WordTable[float] = WordTable(words, self._scores.data)

    def scores_in(self, text: str) -> NDArray[np.float64]:
        """That of each stretch (start, length - 1), or zero for one that is no word."""
        numbers = self.scores.numbers_in(text)
        return np.where(numbers == ABSENT, 0, self._scores[numbers])

    def _cuts(self, text: str, low: int, high: int) -> dict[int, tuple[float, int]]:
        """For each end, the score of the best cut up to it, and where its last word starts."""
        best, scores = {low: (0.0, low)}, self.scores_in(text[low:high]).tolist()
        for end in range(low + 1, high + 1):
            choice = (best[end - 1][0] + (scores[end - 1 - low][0] or self.unknown), end - 1)
            for start in range(max(low, end - LONGEST_WORD), end - 1):
                if score := scores[start - low][end - start - 1]:
                    choice = max(choice, (best[start][0] + score, start))
            best[end] = choice
        return best

    def words_near(self, text: str, at: int) -> list[Segment]:
        """The words of the likeliest cut of the text near `text[at]`, in order."""
        low, high = max(at - LONGEST_WORD, 0), min(at + LONGEST_WORD + 2, len(text))
        best, end, words = self._cuts(text, low, high), high, []
        while end > low:
            words.append(Segment(best[end][1], end, best[high][0]))
            end = best[end][1]
        return words[::-1]

    def word_at(self, text: str, at: int) -> Segment:
        """The word that holds `text[at]`."""
        return [word for word in self.words_near(text, at) if word.start <= at][-1]

    def cut(self, text: str) -> list[str]:
        """The words of the likeliest cut. Anything unknown is cut into characters."""
        best, end, words = self._cuts(text, 0, len(text)), len(text), []
        while end:
            words.append(text[best[end][1] : end])
            end = best[end][1]
        return words[::-1]
