"""Every branch of the paper's tables 3 to 5, on distributions worked out by hand."""

import numpy as np
import pytest

from zici import Checker
from zici.chinese.language_model import LanguageModel
from zici.inference.models import model_files
from zici.papers.chinese import clauses, sentence_scores
from zici.papers.strategies import rule_top_3, strategy_one, strategy_two


def distribution(*head, tail):
    """These probabilities, then the rest shared equally by `tail` more characters."""
    return np.array([*head, *[(1 - sum(head)) / tail] * tail])


def never(characters):
    raise AssertionError("this branch must not rescore")


def scoring(scores):
    return lambda characters: np.array([scores[character] for character in characters])


FIRST = np.array([0.5, 0.2, 0.1, 0.09, 0.06, 0.0485, 0.001, 0.0004, 0.0001])


@pytest.mark.parametrize(
    ("written", "confusable"),
    [(2, [0, 1]), (3, [4, 5]), (6, [7]), (8, [])],
    ids=["probable", "best of its set", "best of its set at 0.001", "no homophone"],
)
def test_strategy_one_passes_without_rescoring(written, confusable):
    assert not strategy_one(FIRST, written, np.array(confusable, dtype=int), never)


@pytest.mark.parametrize(("own", "error"), [(-9, False), (-10, True), (-11, True)])
def test_strategy_one_rescores_the_top_three_and_a_tie_is_an_error(own, error):
    scores = scoring(
        {3: own, 0: -12, 1: -10, 4: -15}
    )  # 5, the fourth likeliest, is never asked for
    assert strategy_one(FIRST, 3, np.array([5, 4, 1, 0]), scores) is error


@pytest.mark.parametrize(("own", "error"), [(-1, False), (-3, True)])
def test_strategy_one_rescores_below_a_thousandth_even_the_best_of_a_set(own, error):
    assert strategy_one(FIRST, 7, np.array([8]), scoring({7: own, 8: -2})) is error


@pytest.mark.parametrize(
    ("probabilities", "n", "m"),
    [
        # The top three hold 0.993. Two pass 0.97; with 0.0014 each, four more pass 0.998.
        (distribution(0.96, 0.02, 0.013, tail=5), 7, 2),
        (distribution(0.96, 0.02, 0.013, tail=500), 10, 2),
        # 0.96, then 0.004 each: two more pass 0.965, and nine more pass 0.995.
        (distribution(0.9, 0.04, 0.02, tail=10), 12, 5),
        (distribution(0.9, 0.04, 0.02, tail=1000), 20, 40),
        # 0.7, then 0.015 each: 18 more pass 0.96, and 20 more pass 0.992.
        (distribution(0.4, 0.2, 0.1, tail=20), 23, 21),
        (distribution(0.4, 0.2, 0.1, tail=1000), 30, 70),
        # 0.4, then 0.02 each: 28 more pass 0.95, and 30 more pass 0.99.
        (distribution(0.2, 0.1, 0.1, tail=30), 33, 31),
        (distribution(0.2, 0.1, 0.1, tail=1000), 50, 100),
    ],
)
def test_rule_top_3(probabilities, n, m):
    u1, u2 = rule_top_3(probabilities)
    assert (u1.tolist(), u2.tolist()) == (list(range(n)), list(range(m)))


SECOND = distribution(0.4, 0.2, 0.1, tail=1000)  # 0.0003 in the tail; N = 30 and M = 70


@pytest.mark.parametrize(
    ("probabilities", "written", "error"),
    [
        (SECOND, 2, False),
        (np.array([0.9, 0.05, 0.0499, 0.0001]), 3, True),
        (SECOND, 29, False),
        (SECOND, 70, True),
    ],
    ids=["at 0.1", "at 0.0001", "last in U1", "first outside U2"],
)
def test_strategy_two_decides_without_rescoring(probabilities, written, error):
    assert strategy_two(probabilities, written, np.array([0, 1]), never) is error


@pytest.mark.parametrize("written", [30, 69])
@pytest.mark.parametrize(("own", "error"), [(0, False), (-1.5, False), (-2.5, True)])
def test_strategy_two_passes_the_top_fifth_of_scores(written, own, error):
    others = {100 + rank: -rank for rank in range(1, 10)}  # with the written one, ten sentences
    scores = scoring(others | {written: own})
    assert strategy_two(SECOND, written, np.array(list(others)), scores) is error


def test_clauses_split_at_punctuation_and_keep_only_han():
    assert list(clauses("我有3个 app，你呢?好")) == [[0, 1, 3], [9, 10], [12]]


def test_the_sentence_score_sums_every_log_probability():
    model = model_files().shared(LanguageModel)
    ids, _ = model.vocabulary.encode("我很高兴")
    expected = model.expected(model.read(ids).states)[np.arange(4), ids[1:-1]].sum()
    assert sentence_scores(model, ids, 4, ids[4:5]) == pytest.approx([expected], abs=1e-3)


@pytest.mark.parametrize("profile", ["paper1", "paper2"])
def test_the_profiles_mark_characters(profile):
    findings = Checker(profile=profile).check("OK，我门是好朋友。")
    assert (4, "门", "们") in [(f.start, f.text, *f.replacements[:1]) for f in findings]
