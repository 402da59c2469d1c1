"""The paper's step one: pass most characters, by small trees over whole arrays.

The trees learn where the costly steps would find something, so those steps read few places.
"""

import numpy as np
from numpy.typing import NDArray

from zici.chinese.analysis import Analysis
from zici.chinese.models import Counts
from zici.chinese.ngrams import key_digits
from zici.chinese.repeats import DOUBLED
from zici.chinese.spelling.dictionary import Dictionary
from zici.chinese.vocabulary import Ids
from zici.inference.counts import log_counts
from zici.inference.models import ModelFiles
from zici.pipeline.features import Features, prefixed
from zici.pipeline.ranker import Ranker

#: A token is passed unless the trees give this probability that the ranker would doubt it.
LEAST_DOUBT = 0.004
#: A character with a higher log probability is passed unseen.
SURE = -0.1
RADIUS = 3
_AROUND = np.arange(-RADIUS, RADIUS + 1)
#: The (start, length) of each n-gram that holds the middle token of a window.
_NGRAMS = [(start, n) for n in (2, 3, 4) for start in range(1 - n, 1)]
_DIGITS = key_digits(_NGRAMS, range(-RADIUS, RADIUS + 1))
_BY_ORDER = np.array([[n == order for order in (2, 3, 4)] for _, n in _NGRAMS], np.float32)
_NAMES = (
    *("odds", "odds_before", "odds_after", "gain", "prior", "best_gain", "token"),
    *prefixed("score_at", _AROUND[1:-1].tolist()),
    *prefixed("same_as", (-2, -1, 1, 2)),
    *("token_before", "token_after", "scores_beside", "odds_and_counts"),
    *prefixed("old", [f"{n}gram_from_{start}" for start, n in _NGRAMS[:5]]),
    *prefixed("new_counts_of_order", (2, 3, 4)),
    *prefixed("count_gain_of_order", (2, 3, 4)),
)


class GateFeatures:
    def __init__(self, alike: np.ndarray, priors: np.ndarray, ngrams: np.ndarray) -> None:
        """The first two give, for each token, the likeliest that it stands for."""
        self._alike, self._priors, self._ngrams = alike, priors, ngrams

    def __call__(self, analysis: Analysis, places: Ids) -> Features:
        """Each place is described with its one likeliest replacement."""
        rows, around = np.arange(len(places)), places[:, None] + _AROUND
        window = analysis.ids.take(around, mode="clip")
        scores = analysis.scores.take(around, mode="clip")
        written, score = window[:, RADIUS], scores[:, RADIUS]
        alike, priors = self._alike[written], self._priors[written]
        expected = analysis.distributions[places[:, None] - 1, alike]
        best = (expected + priors).argmax(axis=1)
        gain, prior = expected[rows, best] - score, priors[rows, best]
        odds = np.full(len(analysis.ids), -20, np.float32)
        odds[places] = gain + prior
        windows = np.array([window, window]) + 1
        windows[1, :, RADIUS] = alike[rows, best] + 1
        old, new = log_counts(self._ngrams, windows.astype(np.uint64) @ _DIGITS)
        count_gains = (new - old) @ _BY_ORDER
        columns = (
            odds[places[:, None] + (0, -1, 1)],
            *(gain, prior, analysis.best[places] - score, written),
            scores[:, 1:-1],
            window[:, (1, 2, 4, 5)] == written[:, None],
            window[:, (2, 4)],
            scores[:, 2] + scores[:, 4],
            gain + prior + count_gains.sum(axis=1) / 2,
            *(old[:, :5], new @ _BY_ORDER, count_gains),
        )
        return Features(_NAMES, np.column_stack(columns).astype(np.float32))


def unsure(analysis: Analysis) -> Ids:
    return np.flatnonzero(analysis.scores < SURE)


class Gate:
    def __init__(self, files: ModelFiles) -> None:
        tables = files.read("chinese-gate", "alike", "priors")
        self._features = GateFeatures(
            tables["alike"], tables["priors"], files.shared(Counts).ngrams
        )
        self._ranker, self._dictionary = (
            Ranker.load(files, "chinese-gate"),
            files.shared(Dictionary),
        )

    def __call__(self, analysis: Analysis) -> NDArray[np.bool_]:
        """The tokens at which a change may start: those that are doubted, and their neighbours."""
        doubted = np.zeros(len(analysis.ids), bool)
        if len(places := unsure(analysis)):
            doubted[places] = self._ranker(self._features(analysis, places)) >= LEAST_DOUBT
        # Each copy of a doubled word makes the other probable.
        for match in DOUBLED.finditer(analysis.written):
            doubted[match.end(1)] = True
        for start, right in self._dictionary.mistakes_in(analysis.written):
            doubted[start : start + len(right)] = True
        near: NDArray[np.bool_] = np.convolve(doubted, (True, True, True))[1:-1]
        return near
