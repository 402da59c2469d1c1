"""Gather the dictionaries' words in one table, and the lists of well-known mistakes in another."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from training.context import Context, Members
from training.count_table import count_table
from training.data import Data
from zici.chinese.confusions import PRONOUNS
from zici.chinese.ngrams import BASE, ORDER
from zici.chinese.script import HAN, simplified
from zici.chinese.spelling.dictionary import HEADWORD
from zici.chinese.vocabulary import Vocabulary
from zici.chinese.word_tables import LONGEST_WORD
from zici.inference.counts import LEVELS_PER_NAT

#: Rows that are half full seldom overflow.
WORDS_PER_ROW = 4
#: Commonness 2 is this log10 probability, and each step up is this much more.
RAREST, STEP = -6.6, 0.3


def _commonness(log10_probability: float) -> int:
    return min(max(round(2 + (log10_probability - RAREST) / STEP), 2), HEADWORD - 1)


def _typed_words(data: Data) -> Iterator[tuple[str, int]]:
    """The words of two input methods, with their commonness."""
    for line in data.lines("zh.typed-words"):
        word, _, _, probability = line.split("\t")
        yield word, _commonness(float(probability)) if probability else 1
    rows = [line.split("\t") for line in data.lines("zh.traditional-words")]
    total = sum(int(count) for _, count in rows)
    for word, count in rows:
        yield simplified(word), _commonness(math.log10(int(count) / total)) if int(count) > 1 else 1


def _headwords(data: Data) -> Iterator[str]:
    yield from (line.split()[1] for line in data.lines("zh.cedict") if not line.startswith("#"))
    for group in ("zh.terms", "zh.idioms"):
        yield from (line.partition("\t")[0] for line in data.lines(group))


def _pieces(entry: str) -> Iterator[str]:
    """A long term is known by its n-grams."""
    for han in HAN.findall(entry):
        if len(han) > 1:
            yield from (han[at : at + ORDER] for at in range(max(len(han) - ORDER + 1, 1)))


def _word_table(data: Data, vocabulary: Vocabulary) -> np.ndarray:
    commonness: dict[str, int] = defaultdict(int)
    for entry, level in _typed_words(data):
        for piece in _pieces(entry):
            commonness[piece] = max(commonness[piece], level)
    headwords = {piece for entry in _headwords(data) for piece in _pieces(entry)}
    by_key: dict[int, int] = defaultdict(int)  # all rare characters are one token
    for word in sorted(commonness.keys() | headwords):
        tokens = vocabulary.encode(word)[0][1:-1].tolist()
        key = sum((token + 1) * BASE**at for at, token in enumerate(tokens))
        by_key[key] = max(by_key[key], commonness[word] + HEADWORD * (word in headwords))
    levels = np.array(list(by_key.values()), dtype=np.float32)
    keys, rows = np.array(list(by_key), dtype=np.uint64), len(by_key) // WORDS_PER_ROW + 1
    return count_table(keys, np.expm1(levels / np.float32(LEVELS_PER_NAT)), levels, rows)


def _mistakes(data: Data, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """Those of one wrong character, or of two that touch. A long phrase is cut down."""
    for line in data.lines("zh.mistakes"):
        wrong, right = map(simplified, line.split("\t")[:2])
        if len(wrong) != len(right) or wrong == right or len(wrong) < 2:
            continue
        places = [
            at for at, pair in enumerate(zip(wrong, right, strict=True)) if len(set(pair)) > 1
        ]
        usable = all(right[at] in vocabulary.ids and right[at] not in PRONOUNS[0] for at in places)
        if usable and places[-1] - places[0] <= 1:
            start = max(min(places[0] - 1, len(wrong) - LONGEST_WORD), 0)
            if HAN.fullmatch(cut := wrong[start : start + LONGEST_WORD]):
                yield cut, right[start : start + LONGEST_WORD]


def fit_dictionary(context: Context) -> Members:
    vocabulary = context.files.shared(Vocabulary.load)
    return {
        "words": _word_table(context.data, vocabulary),
        "mistakes": dict(_mistakes(context.data, vocabulary)),
    }
