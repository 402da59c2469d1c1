"""Build the published systems' distributional space."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from training.english.fit_lexicon import text_files
from training.english.fit_tagger import treebank
from training.english.wordnet import PARTS, WordNet
from training.files import read_lines
from zici.english.tagger import TAGS
from zici.inference.archives import write_archive

CONTEXTS, TARGETS = 2000, 8000
#: The window holds ten content words, half of them on each side.
REACH = 5
#: Values are stored in whole steps of this size, and one met only once is dropped, to fit in 2 MB.
STEP, LEAST_COUNT = 1.0, 2


def _function_words(data: Path) -> set[str]:
    closed: Counter[str] = Counter()
    for _, words, tags in treebank(data, "train"):
        for word, tag in zip(words, tags, strict=True):
            closed[word.lower()] += 1 if tag == TAGS.index("other") else -1
    return {word for word, lead in closed.items() if lead > 0}


def fit_space(data: Path, wordnet: WordNet, folder: Path) -> None:
    text = "\n".join(line for path in text_files(data) for line in read_lines(path))
    tokens = re.findall("[a-z]{2,}", text.lower())
    frequency, closed = Counter(tokens), _function_words(data)
    lemmas: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for word, count in frequency.items():
        own = [word] * any((part, word) in wordnet.senses for part in PARTS)
        readings = [*own, *filter(None, (wordnet.base(part, word) for part in PARTS))]
        if readings and word not in closed:
            # A form that is also a lemma, such as "news", is one if it is far the commoner.
            lemmas[word] = max(readings, key=lambda w: frequency[w] * (1 if w == word else 20))
            totals[lemmas[word]] += count
    ranks = {lemma: at for at, (lemma, _) in enumerate(totals.most_common())}
    content = np.array([ranks[lemmas[token]] for token in tokens if token in lemmas])
    counts = np.zeros(TARGETS * CONTEXTS)
    for distance in range(1, REACH + 1):
        near = content[distance:], content[:-distance]
        for word, context in (near, near[::-1]):
            kept = (word < TARGETS) & (context < CONTEXTS)
            counts += np.bincount(word[kept] * CONTEXTS + context[kept], minlength=len(counts))
    table = counts.reshape(TARGETS, CONTEXTS)
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    information = np.log2(np.maximum(table / (expected + 1e-9), 1)) * (table >= LEAST_COUNT)
    write_archive(
        folder,
        "english-space",
        rows={word: ranks[lemma] for word, lemma in lemmas.items() if ranks[lemma] < TARGETS},
        levels=np.rint(information / STEP).astype(np.uint8),
        step=STEP,
    )
