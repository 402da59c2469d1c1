"""The two strategies of Li et al. (IJCNLP 2017, tables 3 to 5), with their published thresholds.

Each judges one character. `distribution` holds the probability of every token at its position,
`confusable` the other characters with its pinyin, and `score` gives the sentence score with each
of some characters in that position.
"""

from collections.abc import Callable

import numpy as np

from zici.chinese.vocabulary import Ids
from zici.inference.runtime import Floats

Score = Callable[[Ids], Floats]

#: Table 4. The least sum of the top three probabilities; N1 and M1; the sums that set N2 and M2.
_RULE_TOP_3 = (
    (0.99, 10, 30, 0.998, 0.97),
    (0.95, 20, 40, 0.995, 0.965),
    (0.65, 30, 70, 0.992, 0.96),
    (0.0, 50, 100, 0.99, 0.95),
)


def likeliest(distribution: Floats, among: Ids, count: int) -> Ids:
    return among[np.argsort(-distribution[among], kind="stable")[:count]]


def strategy_one(distribution: Floats, written: int, confusable: Ids, score: Score) -> bool:
    """Table 3: whether the written character is an error."""
    probability = distribution[written]
    if probability >= 0.1 or not len(confusable):
        return False
    if probability >= 0.001 and probability >= distribution[confusable].max():
        return False
    scores = score(np.append(written, likeliest(distribution, confusable, 3)))
    return bool(scores[0] <= scores[1:].max())


def rule_top_3(distribution: Floats) -> tuple[Ids, Ids]:
    """Table 4: the sets U1 and U2."""
    ranking = np.argsort(-distribution, kind="stable")
    sums = np.cumsum(distribution[ranking], dtype=np.float64)
    _, n1, m1, n_sum, m_sum = next(row for row in _RULE_TOP_3 if sums[2] >= row[0])
    n2, m2 = np.searchsorted(sums, [n_sum, m_sum], side="right") + 1
    return ranking[: min(n1, n2)], ranking[: min(m1, m2)]


def strategy_two(distribution: Floats, written: int, confusable: Ids, score: Score) -> bool:
    """Table 5: whether the written character is an error."""
    if distribution[written] >= 0.1:
        return False
    if distribution[written] <= 0.0001:
        return True
    u1, u2 = rule_top_3(distribution)
    if written in u1:
        return False
    if written not in u2:
        return True
    # U1 and U2 are prefixes of one ranking, so this is reached only when N < rank ≤ M.
    scores = score(np.append(written, confusable))
    return bool(np.count_nonzero(scores > scores[0]) >= 0.2 * len(scores))


STRATEGIES = {"paper1": strategy_one, "paper2": strategy_two}
