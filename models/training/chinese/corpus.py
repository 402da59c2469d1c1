"""The Chinese text of a data folder, as weighted sentences of token ids."""

import pickle
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from training.context import Context
from training.data import Data, read_lines
from zici.chinese.script import simplified
from zici.chinese.vocabulary import FIRST_HAN, Ids, Vocabulary, code_points
from zici.prose.sentences import sentences

HAN_CHARACTERS = 5400
#: Expected uses of a sentence in one epoch, by the start of its file's name. News and law are
#: most of the text but little of what people write.
WEIGHTS = {
    "everyday": 2.0,
    "learner": 2.0,
    "wiki": 2.0,
    "cars": 2.0,
    "contracts": 2.0,
    "finance": 2.0,
    "food": 3.0,
    "games": 2.0,
    "lifestyle": 2.0,
    "qa": 2.0,
    "science": 2.0,
    "talk": 1.5,
    "trad.taiwan-md": 1.5,
    "news.crud": 0.5,
    "news.rmrb2020.": 0.3,
    "news.xinwenlianbo": 0.2,
    "official": 0.3,
    "tech.javaguide": 2.0,
    "tech.juejin": 1.5,
    "tech": 0.6,
}
#: One block of lines in this many is kept from the language models, for fitting the ranker.
HELD_OUT_EVERY, BLOCK_LINES = 40, 25
#: A line repeats a labelled correction if it has these many Han characters around it.
CORRECTION_CONTEXT = 10
#: Sources that hold too many real slips to stand for clean text.
UNCLEAN = ("news.crud", "tech.lctt", "learner")
#: The groups of the data folder that the corpus is made from.
GROUPS = ("zh.text", "zh.essays", "zh.slips", "zh.commits")
_CLAUSE = re.compile("[\u4e00-\u9fff]{6,}")
_NOT_HAN = re.compile("[^\u4e00-\u9fff]+")


@dataclass(frozen=True)
class Corpus:
    han: str
    ids: NDArray[np.int16]  # every sentence with its start and end marks, end to end
    bounds: Ids  # sentence n is ids[bounds[n] : bounds[n + 1]]
    weights: NDArray[np.float32]
    held_out: dict[str, list[str]]


def _learner_text(data: Data) -> Iterator[str]:
    """Corrected learners' sentences, less those that the ranker is fitted on."""
    taken = {clause for row in data.rows("zh.slips") for clause in _CLAUSE.findall(row["target"])}
    for row in data.rows("zh.essays"):
        text = simplified(row["target"] or "")
        if taken.isdisjoint(_CLAUSE.findall(text)):
            yield text


def _commit_corrections(data: Data) -> set[str]:
    """The Han characters around each correction in the `commits` training set."""
    corrections = set()
    for row in data.rows("zh.commits"):
        han = _NOT_HAN.sub("", row["target"])
        place = len(_NOT_HAN.sub("", row["text"][: row["errors"][0]["start"]]))
        start = max(0, min(place - CORRECTION_CONTEXT // 2, len(han) - CORRECTION_CONTEXT))
        corrections.add(han[start : start + CORRECTION_CONTEXT])
    return corrections


def _repeats_any(line: str, corrections: set[str]) -> bool:
    han = _NOT_HAN.sub("", line)
    starts = range(max(1, len(han) - CORRECTION_CONTEXT + 1))
    return any(han[start : start + CORRECTION_CONTEXT] in corrections for start in starts)


def _common_han(texts: list[str]) -> str:
    counts = np.bincount(code_points("".join(texts)), minlength=0xA000)[0x4E00:0xA000]
    common = np.argsort(-counts, kind="stable")[: min(HAN_CHARACTERS, np.count_nonzero(counts))]
    return "".join(chr(0x4E00 + point) for point in common)


def _build(data: Data, han: str | None) -> Corpus:
    sources = {path.name: read_lines(path) for path in data.files("zh.text")}
    sources["learner"] = _learner_text(data)
    corrections = _commit_corrections(data)
    kept: dict[str, float] = {}
    held_out: dict[str, list[str]] = {}
    for name, lines in tqdm(sources.items(), desc="reading text"):
        weight = next((w for prefix, w in WEIGHTS.items() if name.startswith(prefix)), 1.0)
        for number, line in enumerate(lines):
            # This text comes from the same repositories, so it would give those labels away.
            if name.startswith(("tech", "everyday")) and _repeats_any(line, corrections):
                continue
            found = [s for _, s in sentences(simplified(line) if name.startswith("trad") else line)]
            if number // BLOCK_LINES % HELD_OUT_EVERY == 1:
                held_out.setdefault(name, []).extend(found)
            else:
                kept.update(dict.fromkeys(found, weight))
    held_out = {name: [s for s in found if s not in kept] for name, found in held_out.items()}
    vocabulary = Vocabulary(han or _common_han(list(kept)))
    rows, weights = [], []
    for text, weight in tqdm(kept.items(), desc="encoding", mininterval=2):
        ids = vocabulary.encode(text)[0]
        if 2 * np.count_nonzero(ids >= FIRST_HAN) >= len(ids):
            rows.append(ids.astype(np.int16))
            weights.append(weight)
    bounds = np.cumsum([0, *map(len, rows)])
    return Corpus(vocabulary.han, np.concatenate(rows), bounds, np.array(weights, "f4"), held_out)


def encoded_corpus(context: Context, han: str | None) -> Corpus:
    """Kept in the work folder until the data changes. With no `han`, the commonest are used."""
    cached = context.work / "chinese-corpus.pickle"
    version = [context.data.digest(group) for group in GROUPS]
    if cached.exists():
        cached_version, corpus = pickle.loads(cached.read_bytes())
        if cached_version == version and han in (None, corpus.han):
            return cast(Corpus, corpus)
    corpus = _build(context.data, han)
    cached.write_bytes(pickle.dumps((version, corpus)))
    return corpus


def load_corpus(context: Context) -> Corpus:
    """In the Bi-LSTM's tokens."""
    return encoded_corpus(context, context.files.shared(Vocabulary.load).han)


def edited_sentences(corpus: Corpus, most: int, chance: random.Random) -> list[str]:
    """Sentences that the language models have not read, at most so many from each clean source."""
    return [
        text
        for name, texts in corpus.held_out.items()
        if not name.startswith(UNCLEAN)
        for text in chance.sample(texts, min(len(texts), most))
    ]
