"""Count the corpus: character n-grams, and words."""

from collections import Counter
from dataclasses import asdict

import numpy as np
import rjieba
from tqdm import tqdm

from training.chinese.corpus import Corpus, load_corpus
from training.chinese.likeness import toned_readings
from training.chinese.names import known_names, learn_names
from training.context import Context, Members
from training.count_table import count_table
from training.data import Data
from zici.chinese.ngrams import BASE, ORDER
from zici.chinese.script import HAN
from zici.chinese.vocabulary import START, Vocabulary
from zici.chinese.word_tables import LONGEST_WORD
from zici.inference.counts import SLOTS

TABLE_BYTES = 15_000_000
#: When the table is full, a short n-gram is worth more than a long one that is as common.
WORTH = {1: 1000.0, 2: 4.0, 3: 1.5, 4: 0.8}
LEAST_WORTH = 1.4
LEAST_WORD_COUNT = 4
#: A name joins the words if its list counts it this often.
LEAST_NAME_COUNT = 200


def _ngrams(corpus: Corpus) -> np.ndarray:
    weights = np.repeat(corpus.weights, np.diff(corpus.bounds))
    keys = np.zeros(len(corpus.ids), dtype=np.uint64)
    whole = np.ones(len(keys), dtype=bool)  # whether the n-gram stays inside its sentence
    found = []
    for n in tqdm(range(1, ORDER + 1), desc="n-grams"):
        last = np.roll(corpus.ids, 1 - n)
        keys += (last + 1).astype(np.uint64) * np.uint64(BASE ** (n - 1))
        whole &= (last != START) | (n == 1)
        distinct, which = np.unique(keys[whole], return_inverse=True)
        counts = np.bincount(which, weights[whole]).astype(np.float32)
        kept = counts * WORTH[n] >= LEAST_WORTH
        found.append((distinct[kept], counts[kept], counts[kept] * WORTH[n]))
    keys, counts, worth = map(np.concatenate, zip(*found, strict=True))
    return count_table(keys, counts, worth, TABLE_BYTES // (2 * SLOTS))


def _words(corpus: Corpus, data: Data, seed: int) -> dict[str, int]:
    """The words of jieba's dictionary that the corpus uses, the idioms, and well-known names."""
    vocabulary = Vocabulary(corpus.han)
    uses = (corpus.weights + np.random.default_rng(seed).random(len(corpus.weights))).astype(int)
    counts: Counter[str] = Counter()
    for n in tqdm(np.repeat(np.arange(len(uses)), uses), desc="words", mininterval=2):
        text = vocabulary.decode(corpus.ids[corpus.bounds[n] : corpus.bounds[n + 1]].tolist())
        counts.update(rjieba.cut(text, False))
    idioms = {line.split()[0] for line in data.lines("zh.idioms")}
    # jieba also lists phrases such as 工作效率, in which a squiggle belongs under one word.
    for phrase in [word for word in counts if len(word) == 4 and word not in idioms]:
        if min(counts[phrase[:2]], counts[phrase[2:]]) > counts[phrase]:
            counts.update(dict.fromkeys((phrase[:2], phrase[2:]), counts.pop(phrase)))
    counts.update(dict.fromkeys(sorted(idioms), LEAST_WORD_COUNT))
    counts.update(dict.fromkeys(known_names(data, LEAST_NAME_COUNT), LEAST_WORD_COUNT))
    return {
        word: count
        for word, count in counts.most_common()
        if count >= LEAST_WORD_COUNT and len(word) <= LONGEST_WORD and HAN.fullmatch(word)
    }


def fit_counts(context: Context) -> Members:
    corpus = context.shared(load_corpus)
    words = _words(corpus, context.data, context.seed)
    return {
        "ngrams": _ngrams(corpus),
        "names": asdict(learn_names(corpus, context.data)),
        "words": np.array(list(words)),
        "word_counts": np.array(list(words.values()), dtype=np.int32),
    }


def fit_pinyin(context: Context) -> Members:
    return {
        "readings": toned_readings(context.files.read("chinese-counts", "words")["words"].tolist())
    }
