"""Build the English lexicon: pair counts, word vectors, inflections and related words."""

import re
from collections import Counter

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds
from tqdm import tqdm

from training.context import Context, Members
from training.data import read_lines
from training.english.relations import Relations
from training.english.wordnet import WordNet, load_wordnet
from zici.english.lexicon import SLOTS
from zici.english.tagger import TOKEN

LEAST_FREQUENCY = 40
#: An adjective that is rarer, such as "politic", may still be written for a common one.
LEAST_ADJECTIVE_FREQUENCY = 2
#: A word fills a slot if this many pairs have it there.
LEAST_TOTAL = 15
DIMENSIONS = 48
_ARTICLE = re.compile(r"\b(an?) ([a-z]+)\b")


def _vectors(counts: sparse.csr_array, seed: int) -> np.ndarray:
    """Factors (slot, word, dimension) of the pairs' positive mutual information."""
    pairs = counts.tocoo()
    expected = counts.sum(axis=1)[pairs.row] * counts.sum(axis=0)[pairs.col] / counts.sum()
    information = np.log((pairs.data + 1) / (expected + 1)).clip(0)
    matrix = sparse.csr_array((information, (pairs.row, pairs.col)), shape=counts.shape)
    left, values, right = svds(matrix, min(DIMENSIONS, min(matrix.shape) - 1), random_state=seed)
    factors: np.ndarray = np.stack([left, right.T]) * np.sqrt(values)
    return factors


def _form(wordnet: WordNet, part: str, word: str, frequency: Counter[str]) -> tuple[str, str]:
    """A word's lemma, and its inflection: "", "s", "er" or "est"."""
    base = wordnet.base(part, word)
    # "news" and "modest" only look inflected.
    if not base or frequency[base] < frequency[word] / 20:
        return word, ""
    return base, "s" if part == "n" else "est" if word.endswith("st") else "er"


def fit_lexicon(context: Context) -> Members:
    data, wordnet = context.data, load_wordnet(context)
    entries = (line.split("\t") for line in data.lines("en.words"))
    frequency = Counter({word: int(count) for word, count in entries})
    words = [
        word
        for word, count in frequency.most_common()
        if count
        >= (LEAST_ADJECTIVE_FREQUENCY if ("a", word) in wordnet.senses else LEAST_FREQUENCY)
        if re.fullmatch("[a-z]{3,}", word)
        if any((part, word) in wordnet.senses or wordnet.base(part, word) for part in "an")
    ]
    ids, size = {word: at for at, word in enumerate(words)}, len(words)
    pairs: Counter[tuple[int, int]] = Counter()
    for first, second, count in map(str.split, data.lines("en.pairs")):
        if first in ids and second in ids:
            pairs[ids[first], ids[second]] = int(count)
    articles: Counter[tuple[str, str]] = Counter()
    for path in data.files("en.text"):
        articles.update(_ARTICLE.findall("\n".join(read_lines(path))))
    keys, values = zip(*sorted(pairs.items()), strict=True)
    adjectives, nouns = np.array(keys).T
    counts = sparse.csr_array((np.array(values, float), (adjectives, nouns)), shape=(size, size))
    totals = np.stack([counts.sum(axis=1), counts.sum(axis=0)]).astype(np.int32)
    vectors = _vectors(counts, context.seed)
    units = vectors / (np.linalg.norm(vectors, axis=2, keepdims=True) + 1e-9)

    twins = np.tile(np.arange(size, dtype=np.int32), (len(SLOTS), 1))
    bounds = np.zeros((len(SLOTS), size + 1), dtype=np.int32)
    plural = np.zeros(size, dtype=bool)
    related: list[tuple[int, int]] = []
    for slot, part in zip(SLOTS, "an", strict=True):
        forms = [_form(wordnet, part, word, frequency) for word in words]
        usable = {form: at for at, form in reversed(list(enumerate(forms))) if totals[slot, at]}
        lemmas = {
            lemma: units[slot, ids.get(lemma, at)]
            for at, (lemma, _) in enumerate(forms)
            if totals[slot, at] >= LEAST_TOTAL
        }
        relations = Relations(wordnet, part, lemmas)
        bounds[slot, 0] = len(related)
        for at, (lemma, ending) in enumerate(tqdm(forms, desc="related words", mininterval=2)):
            other = "s" if part == "n" and not ending else ""
            twins[slot, at] = usable.get((lemma, other), at)
            plural[at] |= ending == "s"
            if lemma in lemmas or (part, lemma) in wordnet.senses or part == "a":
                found = relations.of(lemma).items()
                related += [(usable[w, ending], how) for w, how in found if (w, ending) in usable]
            bounds[slot, at + 1] = len(related)

    essays = data.rows("en.essays")
    learner = Counter(word for row in essays for word in TOKEN.findall(row["text"].lower()))
    return {
        "words": words,
        "frequency": np.array([frequency[word] for word in words], dtype=np.int32),
        "learner_frequency": np.array([learner[word] for word in words], dtype=np.int32),
        "totals": totals,
        "twins": twins,
        "plural": plural,
        "takes_an": np.array(
            [articles["an", w] + (0.5 if w[0] in "aeiou" else 0) > articles["a", w] for w in words]
        ),
        "vectors": np.rint(vectors * 127 / np.abs(vectors).max()).astype(np.int8),
        "pair_keys": (adjectives * size + nouns).astype(np.uint32),
        "pair_counts": np.minimum(values, 65535).astype(np.uint16),
        "related_bounds": bounds,
        "related_words": np.array([word for word, _ in related], dtype=np.uint16),
        "related_how": np.array([how for _, how in related], dtype=np.uint8),
    }
