"""Build the English lexicon: the words, their inflections, their relatives and their pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from training.context import Context, Members
from training.count_table import count_table
from training.english.chances import relative_chances
from training.english.essays import Essay, load_essays
from training.english.inflections import WORDNET_PARTS, Books, Inflection, inflection, spelt_one_way
from training.english.relations import Relations
from training.english.text import Text, load_text
from training.english.wordnet import WordNet, load_wordnet
from zici.english.lexicon import CLASSES, Form, Part, pair_keys
from zici.inference.runtime import Floats

#: The commonest words of the text are kept, and those of WordNet that learners use this often.
WORDS, LEARNER_USES = 18_000, 2
#: A capital and a rare word say more than a name does, so names count this much less.
NAME_DISCOUNT = 20
#: The books are this many times as large as the corpus. Their counts are scaled down to it.
BOOKS_PER_CORPUS = 230
LEAST_IN_CORPUS, KEYS_PER_ROW = 2, 6
#: A word has a vector if the corpus would have this many of its pairs.
LEAST_TOTAL = 15
DIMENSIONS = 48
_WORD = re.compile(r"[A-Za-z]+(?:['-][a-z]+)?|[!-/:-@\[-`{-~]")

Pairs = Mapping[tuple[int, int], float]
#: For each part of speech, by word.
Inflections = list[dict[int, Inflection]]


def _words(text: Text, essays: list[Essay], wordnet: WordNet, books: Books) -> list[str]:
    uses = Counter[str]()
    for found in text.read.values():
        uses.update(" ".join([sentence.partition(" ")[2] for sentence in found]).split(" "))
    learner = Counter(word for essay in essays for word in essay.written.words[1:])

    def worth(word: str) -> float:
        """A term of one field is far commoner in the text than in the books."""
        in_books = books.words[word] / BOOKS_PER_CORPUS / 2 if word.isalpha() else uses[word]
        total = min(uses[word], in_books) + in_books / 4 + 5 * learner[word]
        return total / NAME_DISCOUNT if word[0].isupper() else total

    ranked = sorted(filter(_WORD.fullmatch, uses), key=worth, reverse=True)
    used = [
        word
        for word, times in learner.most_common()
        if times >= LEARNER_USES and word.isalpha()
        if any((part, word) in wordnet.senses or wordnet.base(part, word) for part in "anv")
    ]
    return list(dict.fromkeys([*CLASSES, *ranked[:WORDS], *used]))


def _corpus_pairs(context: Context, ids: dict[str, int]) -> Pairs:
    """Less those of the held-out text, which must stand for a new one."""
    held_out = context.shared(load_text).held_out.values()
    own = Counter(pair for found in held_out for s in found for pair in pairwise(s.split(" ")))
    return {
        (ids[first], ids[second]): times
        for first, second, count in map(str.split, context.data.lines("en.pairs"))
        if first in ids and second in ids and (times := int(count) - own[first, second]) > 0
    }


def _table(pairs: Pairs, least: float) -> np.ndarray:
    kept = {pair: count for pair, count in pairs.items() if count >= least}
    counts = np.array(list(kept.values()), np.float32)
    return count_table(
        pair_keys(*np.array(list(kept)).T), counts, counts, len(kept) // KEYS_PER_ROW + 1
    )


def _vectors(pairs: Pairs, size: int, seed: int) -> list[dict[int, Floats]]:
    """Unit vectors of the first and of the second words, from the pairs' mutual information."""
    places, counts = tuple(np.array(list(pairs)).T), np.array(list(pairs.values()), float)
    totals = [np.bincount(words, counts, size) for words in places]
    expected = totals[0][places[0]] * totals[1][places[1]] / counts.sum()
    information = np.log((counts + 1) / (expected + 1)).clip(0)
    matrix = sparse.csr_array((information, places), shape=(size, size))
    left, values, right = svds(matrix, min(DIMENSIONS, size - 1), random_state=seed)
    factors = np.stack([left, right.T]) * np.sqrt(values)
    units = factors / (np.linalg.norm(factors, axis=2, keepdims=True) + 1e-9)
    return [
        {word: own[word] for word in np.flatnonzero(total >= LEAST_TOTAL).tolist()}
        for own, total in zip(units, totals, strict=True)
    ]


def _corrections(
    essays: list[Essay], ids: dict[str, int], inflections: Inflections
) -> dict[tuple[int, str], Counter[str]]:
    """By part of speech and written lemma, the lemmas that teachers put in its place."""
    made: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for words, _, meant in (essay.written for essay in essays if not essay.held_back):
        for at, word in meant.items():
            both = ids.get(words[at].lower(), -1), ids.get(word, -1)
            readings = [
                (old.share * new.share, part, old.lemma, new.lemma)
                for part, known in enumerate(inflections)
                if (old := known.get(both[0])) and (new := known.get(both[1]))
            ]
            if readings and all(old != new for _, _, old, new in readings):
                _, part, old_lemma, new_lemma = max(readings)
                made[part, old_lemma][new_lemma] += 1
    return made


def _relatives(
    part: Part,
    known: dict[int, Inflection],
    vectors: dict[int, Floats],
    wordnet: WordNet,
    corrections: dict[tuple[int, str], Counter[str]],
) -> Iterator[tuple[int, int, int, int, int]]:
    """A word, one that it may stand for, the part of speech, their relation and the corrections."""
    by_lemma = defaultdict(list)
    for word, own in known.items():
        by_lemma[own.lemma].append(word)
    of_lemmas = {
        lemma: vectors[usable[0]]
        for lemma, words in by_lemma.items()
        if (usable := [word for word in words if word in vectors])
    }
    relations = Relations(wordnet, WORDNET_PARTS[part], of_lemmas) if of_lemmas else None
    for lemma, words in by_lemma.items():
        related, made = relations.of(lemma) if relations else {}, corrections[part, lemma]
        for other in {**related, **made}:
            yield from (
                (word, new, part, related.get(other, 0), made[other])
                for word in words
                for new in by_lemma.get(other, ())
                if known[word].form & known[new].form
            )


def _other_numbers(nouns: dict[int, Inflection], size: int) -> np.ndarray:
    by_form = {(own.lemma, own.form): word for word, own in reversed(nouns.items())}
    others = np.arange(size, dtype=np.uint16)
    for word, (lemma, form, _) in nouns.items():
        others[word] = by_form.get((lemma, form ^ (Form.BASE | Form.S)), word)
    return others


def fit_lexicon(context: Context) -> Members:
    wordnet, books, essays = load_wordnet(context), Books(context.data), load_essays(context)
    words = _words(context.shared(load_text), essays, wordnet, books)
    ids, size = {word: at for at, word in enumerate(words)}, len(words)
    inflections = [
        {
            at: own
            for at, word in enumerate(words)
            if (own := inflection(word, part, wordnet, books))
        }
        for part in Part
    ]
    shares, forms, lemmas = np.zeros((3, len(Part), size))
    for part, known in zip(Part, inflections, strict=True):
        numbers: dict[str, int] = {}
        for word, (lemma, form, share) in known.items():
            shares[part, word], forms[part, word] = share, form
            lemmas[part, word] = numbers.setdefault(spelt_one_way(lemma, part, wordnet), word)
    in_corpus = _corpus_pairs(context, ids)
    in_books = {
        (ids[first], ids[second]): count / BOOKS_PER_CORPUS
        for (first, second), count in books.pairs.items()
        if first in ids and second in ids
    }
    vectors = [
        *_vectors(in_corpus, size, context.seed),
        _vectors(in_books, size, context.seed)[0],
        {},
    ]
    corrections = _corrections(essays, ids, inflections)
    relatives = np.array(
        sorted(
            row
            for part in Part
            for row in _relatives(part, inflections[part], vectors[part], wordnet, corrections)
        )
    ).T
    commonness = np.log1p([books.words[word] for word in words], dtype=np.float32)
    return {
        "words": words,
        "commonness": commonness,
        "shares": shares.astype(np.float16),
        "forms": forms.astype(np.uint8),
        "lemmas": lemmas.astype(np.uint16),
        "other_number": _other_numbers(inflections[Part.NOUN], size),
        "takes_an": np.array(
            [books.pairs["an", w] + (w[0] in "aeiou") / 2 > books.pairs["a", w] for w in words]
        ),
        "book_pairs": _table(in_books, 0),
        "corpus_pairs": _table(in_corpus, LEAST_IN_CORPUS),
        "relative_bounds": relatives[0].searchsorted(np.arange(size + 1)).astype(np.int32),
        "relative_words": relatives[1].astype(np.uint16),
        "relative_parts": relatives[2].astype(np.uint8),
        "relative_relations": relatives[3].astype(np.uint8),
        "relative_times": relatives[4].astype(np.uint16),
        "relative_chances": relative_chances(
            relatives, words, lemmas.astype(int), commonness, essays
        ),
    }
