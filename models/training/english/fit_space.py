"""Build the published systems' distributional space."""

import re
from collections import Counter

import numpy as np

from training.context import Context, Members
from training.data import Data
from training.english.fit_tagger import treebank
from training.english.wordnet import PARTS, load_wordnet
from zici.english.tagger import TAGS

CONTEXTS, TARGETS = 2000, 8000
#: The window holds ten content words, half of them on each side.
RADIUS = 5
#: Values are stored in whole steps of this size, and one met only once is dropped, to fit in 2 MB.
STEP, LEAST_COUNT = 1.0, 2


def _function_words(data: Data) -> set[str]:
    closed: Counter[str] = Counter()
    for _, words, tags in treebank(data.files("en.treebanks")):
        for word, tag in zip(words, tags, strict=True):
            closed[word.lower()] += 1 if tag == TAGS.index("other") else -1
    return {word for word, lead in closed.items() if lead > 0}


def fit_space(context: Context) -> Members:
    data, wordnet = context.data, load_wordnet(context)
    text = "\n".join(data.lines("en.text"))
    tokens = re.findall("[a-z]{2,}", text.lower())
    frequency, closed = Counter(tokens), _function_words(data)
    lemmas: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for word, count in frequency.items():
        own = [word] * any((part, word) in wordnet.senses for part in PARTS)
        possible = [*own, *filter(None, (wordnet.base(part, word) for part in PARTS))]
        if possible and word not in closed:
            # A form that is also a lemma, such as "news", is one if it is far the commoner.
            lemmas[word] = max(possible, key=lambda w: frequency[w] * (1 if w == word else 20))
            totals[lemmas[word]] += count
    ranks = {lemma: at for at, (lemma, _) in enumerate(totals.most_common())}
    content = np.array([ranks[lemmas[token]] for token in tokens if token in lemmas])
    counts = np.zeros(TARGETS * CONTEXTS)
    for distance in range(1, RADIUS + 1):
        near = content[distance:], content[:-distance]
        for word, neighbour in (near, near[::-1]):
            kept = (word < TARGETS) & (neighbour < CONTEXTS)
            counts += np.bincount(word[kept] * CONTEXTS + neighbour[kept], minlength=len(counts))
    table = counts.reshape(TARGETS, CONTEXTS)
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    information = np.log2(np.maximum(table / (expected + 1e-9), 1)) * (table >= LEAST_COUNT)
    return {
        "rows": {word: ranks[lemma] for word, lemma in lemmas.items() if ranks[lemma] < TARGETS},
        "levels": np.rint(information / STEP).astype(np.uint8),
        "step": STEP,
    }
