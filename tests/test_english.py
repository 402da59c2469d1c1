import pytest

from zici import Checker
from zici.english.lexicon import ADJECTIVE_SLOT, NOUN_SLOT, Lexicon
from zici.english.pairs import Sentence
from zici.english.tagger import Tagger
from zici.inference.models import model_files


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
    ("slot", "word", "kept", "lost"),
    [
        (ADJECTIVE_SLOT, "biggest", "highest", "high"),
        (ADJECTIVE_SLOT, "big", "high", "higher"),
        (NOUN_SLOT, "amounts", "numbers", "number"),
    ],
)
def test_related_words_keep_degree_and_number(slot, word, kept, lost):
    lexicon = Lexicon.load(model_files())
    related = [lexicon.words[at] for at in lexicon.related(slot, lexicon.ids[word])]
    assert kept in related and lost not in related


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("She hired an individual tutor.", "an individual tutor", "a private tutor"),
        ('She hired an "individual tutor".', 'an "individual tutor', 'a "private tutor'),
        ("In plan A economical crisis follows.", "economical crisis", "economic crisis"),
        ("An individual tutor can help.", "An individual tutor", "A private tutor"),
    ],
)
def test_a_fix_mends_the_article(check, text, wrong, right):
    assert [(f.text, f.replacements[0]) for f in check(text)] == [(wrong, right)]


@pytest.mark.parametrize("models", ["bundled", "full"])
@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("We had strong rain yesterday.", "heavy rain"),
        ("THE STRONG RAIN SPOILT IT.", "HEAVY RAIN"),
        ("They have the biggest unemployment in Europe.", "highest unemployment"),
        ("The politic parties met.", "political parties"),
        ("The heavy rain led to an economic crisis.", None),
        ("She sang Strong Rain at the concert.", None),
    ],
)
def test_both_sets_of_models(request, models, text, right):
    if models == "full":
        request.getfixturevalue("full")
    found = Checker(models=models).check(text)
    assert [finding.replacements[0] for finding in found] == [right] * bool(right)


def test_a_pair_that_the_document_keeps_using_is_left_alone():
    checker, text = Checker(sensitivity=1), "We sell a powerful tea."
    (finding,) = checker.check(text)
    assert finding.confidence < 0.6
    assert checker.check(f"{text} Our powerful tea is new. Try the powerful tea.") == []
