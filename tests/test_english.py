import random

import numpy as np
import pytest

from zici import Checker
from zici.english.lexicon import Form, Lexicon, Part
from zici.english.opinions import noisy_channel
from zici.english.pairs import Sentence
from zici.english.second_opinion import APART, MOST_PASSES, passes
from zici.english.tagger import Tagger
from zici.inference.models import model_files


@pytest.fixture(scope="module")
def lexicon():
    return model_files().shared(Lexicon.load)


@pytest.fixture(params=["bundled", "full"])
def checker(request):
    if request.param == "full":
        request.getfixturevalue("full")
    return Checker(models=request.param)


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("She bought a large wooden table.", ["wooden table", "large table"]),
        ("Fresh bread smells good.", ["Fresh bread"]),
        ("They visited the White House.", []),
        ("The children were happy to come.", []),
    ],
)
def test_pairs_are_found(text, pairs):
    sentence = Sentence(text, model_files().shared(Tagger))
    assert [" ".join(sentence.words[at] for at in pair) for pair in sentence.pairs()] == pairs


@pytest.mark.parametrize(
    ("word", "kept", "lost"),
    [
        ("biggest", "highest", "high"),
        ("big", "high", "higher"),
        ("amounts", "numbers", "number"),
        ("did", "made", "done"),
        ("doing", "making", "make"),
        ("takes", "gets", "got"),
    ],
)
def test_relatives_keep_the_inflection(lexicon, word, kept, lost):
    related = [lexicon.words[at] for at in lexicon.relatives(lexicon.ids[word]).words]
    assert kept in related and lost not in related


@pytest.mark.parametrize(
    ("word", "form"),
    [("took", Form.PAST), ("taken", Form.PARTICIPLE), ("made", Form.PAST | Form.PARTICIPLE)],
)
def test_irregular_verbs_have_their_forms(lexicon, word, form):
    assert lexicon.forms[Part.VERB, lexicon.ids[word]] == form


@pytest.mark.parametrize("word", ["maked", "knowed", "buyed"])
def test_a_learner_s_made_up_form_is_never_a_fix(lexicon, word):
    assert word not in lexicon.ids or not lexicon.forms[:, lexicon.ids[word]].any()


@pytest.mark.parametrize(
    ("part", "british", "american"),
    [
        (Part.NOUN, "programmes", "programs"),
        (Part.NOUN, "colour", "color"),
        (Part.NOUN, "centre", "center"),
        (Part.VERB, "realised", "realized"),
    ],
)
def test_another_country_s_spelling_is_never_a_fix(lexicon, part, british, american):
    both = np.array([lexicon.ids[american], lexicon.ids[british]])
    assert lexicon.forms[part, both].all() and not lexicon.can_replace(part, both[0], both).any()


def test_of_two_words_that_fit_the_one_that_learners_confuse_was_meant(lexicon):
    written, confused, other = (lexicon.ids[word] for word in ("do", "make", "forgive"))
    expected = np.full(len(lexicon.words), -20, np.float32)
    expected[[written, confused, other]] = -9, -1, -0.5
    opinion = noisy_channel(expected, written, lexicon)
    assert opinion.meant.argmax() == confused and np.exp(opinion.doubt) > 0.9
    expected[written] = -1
    assert np.exp(noisy_channel(expected, written, lexicon).doubt) < 0.1


def test_masks_keep_apart_and_the_most_doubted_place_is_always_read():
    chance = random.Random(0)
    for _ in range(200):
        places = chance.sample(range(30), chance.randint(1, 15))
        found = passes(places)
        read = [at for own in found for at in own]
        assert len(found) <= MOST_PASSES and len(set(read)) == len(read)
        assert set(places[:MOST_PASSES]) <= set(read) <= set(places)
        assert all(np.diff(own).min(initial=APART) >= APART for own in found)


@pytest.mark.parametrize(
    ("text", "code", "wrong", "right"),
    [
        ("We had strong rain yesterday.", "en-adjective-noun", "strong rain", "heavy rain"),
        ("THE STRONG RAIN SPOILT IT.", "en-adjective-noun", "STRONG RAIN", "HEAVY RAIN"),
        ("The politic parties met.", "en-adjective-noun", "politic parties", "political parties"),
        (
            "They have the biggest unemployment in Europe.",
            "en-adjective-noun",
            "biggest unemployment",
            "highest unemployment",
        ),
        ("It depends of the weather.", "en-preposition", "of", "on"),
        ("I am very interested on music.", "en-preposition", "on", "in"),
        ("I did a mistake in my exam.", "en-word", "did", "made"),
    ],
)
def test_a_wrong_word_gets_its_code_and_a_fix_in_its_form(checker, text, code, wrong, right):
    found = checker.check(text)
    assert [(f.code, f.text, f.replacements[0]) for f in found] == [(code, wrong, right)]


@pytest.mark.parametrize(
    "text",
    [
        "The heavy rain led to an economic crisis.",
        "It depends of course on you.",
        "She sang Strong Rain at the concert.",
        "The first projection is continuous. It has only a local meaning.",
        "Return the index of the first item, or raise an error if the list is empty.",
        "It depends of/on the dialect, and x.depends of(y) is code.",
    ],
)
def test_good_english_names_and_code_are_left_alone(checker, text):
    assert checker.check(text) == []


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("We paid an expensive price.", "an expensive price", "a high price"),
        ('We paid an "expensive price".', 'an "expensive price', 'a "high price'),
        ("In plan A economical crisis follows.", "economical crisis", "economic crisis"),
        ("An expensive price was paid.", "An expensive price", "A high price"),
    ],
)
def test_a_fix_mends_the_article(text, wrong, right):
    found = Checker(sensitivity=1).check(text)
    assert (wrong, right) in [(f.text, f.replacements[0]) for f in found]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("It depends of the weather.", "The usual pattern is “depends on”."),
        ("We should take care about nature.", "Try “of”."),
        ("I did a mistake in my exam.", "“made a mistake”"),
        ("We had strong rain yesterday.", "Writers usually say “heavy rain”."),
    ],
)
def test_the_message_gives_the_pattern(check, text, says):
    assert says in check(text)[0].message


def test_a_doubtful_verb_shows_at_a_high_sensitivity_in_its_own_form():
    found = Checker(sensitivity=1).check("He is always doing mistakes.")
    assert [(f.text, f.replacements[0]) for f in found] == [("doing", "making")]


def test_any_sentence_can_be_read(checker):
    chance = random.Random(0)
    pieces = ["of", "did", "A", "strong rain", "[MASK]", "\ud800", "中文", "x" * 300, "’", "É", "9"]
    for _ in range(25):
        text = " ".join(chance.choices(pieces, k=chance.randint(2, 30)))
        assert all(text[f.start : f.end] == f.text for f in checker.check(text))


def test_a_pair_that_the_document_keeps_using_is_left_alone():
    checker, text = Checker(sensitivity=1), "We paid an expensive price."
    (finding,) = checker.check(text)
    assert finding.confidence < 0.6
    assert checker.check(f"{text} Our expensive price is new. See the expensive price.") == []
