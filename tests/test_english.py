import pytest

from zici import languages
from zici.archives import model_folder
from zici.english.lexicon import ADJECTIVE_SLOT, NOUN_SLOT, Lexicon
from zici.english.pairs import Sentence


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
    sentence = Sentence(text, languages.english(model_folder()).tagger)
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
    lexicon = Lexicon.load(model_folder())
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
