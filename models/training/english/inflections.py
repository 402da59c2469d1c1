"""Each word's parts of speech, and its lemma and inflection as each of them."""

import re
from collections import Counter
from typing import NamedTuple

from training.data import Data
from training.english.wordnet import WordNet
from zici.english.lexicon import Form, Part

_PREPOSITIONS = (
    "about above across after against along among around as at before behind below beside between "
    "beyond by despite during for from in inside into like near of off on onto out outside over "
    "since than through throughout till to toward towards under until up upon with within without"
)
PREPOSITIONS = frozenset(_PREPOSITIONS.split())
#: Each part's name in WordNet, and its tag in the counts of books.
WORDNET_PARTS = {Part.ADJECTIVE: "a", Part.NOUN: "n", Part.VERB: "v"}
_TAGS = {Part.ADJECTIVE: "ADJ", Part.NOUN: "NOUN", Part.VERB: "VERB"}
#: A word is of a part of speech if this share of its uses are.
LEAST_SHARE = 0.03
#: An inflection is no word unless it has this share of its lemma's uses. Books quote "knowed".
LEAST_OF_LEMMA, LEAST_OF_VERB = 0.001, 0.01
#: An irregular verb is a participle if this share of its uses follow "has" or "been". It is a past
#: tense if it follows "he" or "she" at least this often for each of those.
AS_PARTICIPLE, AS_PAST = 0.008, 0.12
#: How British and American spellings differ.
_RESPELLINGS = {
    "our": "or",
    "(?<=[iy])s(?=e|at)": "z",
    "mme$": "m",
    "re$": "er",
    "ll": "l",
    "ogue$": "og",
    "(?<=[ni])ce$": "se",
    "[ao]e": "e",
    "gement": "gment",
}


class Books:
    """Counts of words, with and without their tags, and of adjacent words."""

    def __init__(self, data: Data) -> None:
        self.words, self.tagged = Counter[str](), Counter[tuple[str, str]]()
        self.pairs = Counter[tuple[str, str]]()
        for entry, count in map(str.split, data.lines("en.book-words")):
            word, _, tag = entry.rpartition("_")
            self.words[word] += int(count)
            self.tagged[word, tag] += int(count)
        for first, second, count in map(str.split, data.lines("en.book-pairs")):
            self.pairs[first.rpartition("_")[0], second.rpartition("_")[0]] += int(count)


class Inflection(NamedTuple):
    lemma: str
    form: Form
    #: Of the word's uses, those as this part of speech.
    share: float


def _verb_form(word: str, lemma: str, books: Books) -> Form:
    participle = books.pairs["has", word] + books.pairs["been", word]
    past, shown = books.pairs["he", word] + books.pairs["she", word], Form(0)
    if participle > AS_PARTICIPLE * books.tagged[word, "VERB"]:
        shown |= Form.PARTICIPLE
    if past > AS_PAST * participle:
        shown |= Form.PAST
    if word in (lemma, "am", "are"):
        return Form.BASE | shown & Form.PARTICIPLE  # as in "has put"
    if word.endswith("ing"):
        return Form.ING
    if word in ("was", "were"):
        return Form.PAST
    if word.endswith("s"):
        return Form.S
    return shown if shown and not word.endswith("ed") else Form.PAST | Form.PARTICIPLE


def spelt_one_way(lemma: str, part: Part, wordnet: WordNet) -> str:
    """One name for "programme" and "program", so that neither is a fix for the other."""
    senses = set(wordnet.senses.get((WORDNET_PARTS.get(part, ""), lemma), ()))
    for pattern, new in _RESPELLINGS.items():
        other = re.sub(pattern, new, lemma)
        if senses.intersection(wordnet.senses.get((WORDNET_PARTS.get(part, ""), other), ())):
            lemma = other
    return lemma


def inflection(word: str, part: Part, wordnet: WordNet, books: Books) -> Inflection | None:
    """None if the word is not of this part of speech."""
    if word in PREPOSITIONS or part == Part.PREPOSITION:
        if word in PREPOSITIONS and part == Part.PREPOSITION:
            return Inflection(word, Form.BASE, 1)
        if word != "like" or part != Part.VERB:
            return None
    name = WORDNET_PARTS[part]
    share = (books.tagged[word, _TAGS[part]] + 1) / (books.words[word] + 3)
    listed, lemma = (name, word) in wordnet.senses, wordnet.base(name, word)
    if share < LEAST_SHARE or not (listed or lemma) or not word.isalpha() or not word.islower():
        return None
    # "news" and "modest" only look inflected.
    if not lemma or (listed and books.words[lemma] < books.words[word] / 20):
        lemma = word
    least = LEAST_OF_VERB if part == Part.VERB and word.endswith("ed") else LEAST_OF_LEMMA
    if books.tagged[word, _TAGS[part]] < least * books.tagged[lemma, _TAGS[part]]:
        return None
    if part == Part.VERB:
        return Inflection(lemma, _verb_form(word, lemma, books), share)
    if lemma == word:
        return Inflection(word, Form.BASE, share)
    degree = Form.EST if word.endswith("st") else Form.ER
    return Inflection(lemma, Form.S if part == Part.NOUN else degree, share)
