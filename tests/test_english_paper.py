"""The systems of Herbelot and Kochmar, on the shipped space."""

import numpy as np
import pytest
from sklearn.svm import SVC

from training.english.fit_machines import PENALTY, fit_machine
from zici import Checker, SettingsError
from zici.inference.models import model_files
from zici.papers.space import COMPOSITIONAL, Space


@pytest.fixture(scope="module")
def space():
    return Space(model_files())


def test_the_space_has_lemmatised_content_words(space):
    assert space.rows["dances"] == space.rows["dance"] and "the" not in space.rows


def test_words_of_one_topic_are_more_coherent(space):
    office, mixed = ("chair", "table", "office", "team"), ("chair", "cold", "elephant", "crime")
    first, second = (space.coherence([space.rows[w] for w in words]) for words in (office, mixed))
    assert first > second > 0


def test_coherence_takes_content_words_on_each_side(space):
    words = ["friends", "call", "me", "with", "the", "classical", "phone", "at", "night", "again"]

    def of(*kept):
        return pytest.approx(space.coherence([space.rows[word] for word in kept]))

    assert space.coherences(words, 5, 6, 1) == [
        of("call", "night", "classical", "phone"),
        of("call", "night", "phone"),
        of("call", "night", "classical"),
    ]


def test_an_added_pair_is_as_near_to_each_of_its_words(space):
    added, multiplied = (
        dict(zip(COMPOSITIONAL, space.compositional("classical", "music", how), strict=True))
        for how in ("add", "mult")
    )
    assert added["cosine to noun"] == pytest.approx(added["cosine to adjective"], abs=1e-4)
    assert added["cosine to noun"] == pytest.approx(added["length"] / 2, abs=1e-4)
    assert multiplied["length"] > space.compositional("classical", "potato", "mult")[0]


def test_the_served_machine_agrees_with_scikit_learn():
    chance = np.random.default_rng(8)
    rows, adjectives = chance.normal(size=(80, 3)), chance.integers(0, 4, 80)
    labels = rows[:, 0] + adjectives % 2 > 0.5
    whole = np.hstack([(rows - rows.mean(0)) / rows.std(0), np.eye(4)[adjectives]])
    expected = SVC(C=PENALTY, gamma=1 / 4).fit(whole, labels).decision_function(whole)
    machine = fit_machine(rows, adjectives, labels)
    assert list(map(machine.margin, rows, adjectives, strict=True)) == pytest.approx(
        expected, abs=0.01
    )


def test_the_profiles_and_the_context_size_choose_the_system():
    text = (
        "It was very difficult for my old friends to call me with the classical phone. "
        "The biggest amount of young people had economical problems in a big city."
    )
    choices = [("paper1", 2), ("paper1", 10), ("paper2", 2)]
    results = [Checker(profile=name, context_size=size).check(text) for name, size in choices]
    assert all(results) and len({tuple(found) for found in results}) == len(choices)
    assert all(not f.replacements and f.confidence > 0.5 for found in results for f in found)
    with pytest.raises(SettingsError, match="context_size must be one of"):
        Checker(context_size=4)
