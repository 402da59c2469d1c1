"""BERT's tagging of learners' sentences, from which the bundled tagger learns (distillation).

One annotator's labels say little about the other places that might have been marked. BERT's
probabilities do. They are slow to get, so they are kept in the work folder and read many times.
"""

import pickle
import time
from collections.abc import Iterator
from random import Random
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from training.context import Context
from training.grammar.batches import LONGEST_SENTENCE
from training.grammar.essays import Labelled
from training.grammar.mixes import Mixes
from zici.chinese.grammar.taggers import ADAPTER, EncoderTagger

#: For each lesson, so many generated examples are read too, and this share of those are drills.
#: BERT knows the points of grammar less well than their labels do, so it does not tag them.
EDITED, DRILLED = 0.9, 0.7


class Lesson(NamedTuple):
    sentence: Labelled
    #: (token, output)
    outputs: NDArray[np.float16]


def _tagged(context: Context, mixes: Mixes) -> Iterator[Lesson]:
    encoder = context.model_set("full", "chinese").encoder("chinese")
    assert encoder
    tagger, seen = EncoderTagger(context.files), set[str]()
    deadline = time.monotonic() + 60 * context.options.teacher
    for sentence in tqdm(mixes.with_learners(Random(context.seed), edited=0), "teacher"):
        if seen and time.monotonic() > deadline:
            return
        ids = mixes.vocabulary.encode(sentence.text)[0]
        if sentence.text not in seen and 2 < len(ids) <= LONGEST_SENTENCE:
            seen.add(sentence.text)
            yield Lesson(sentence, tagger(ids, encoder).astype(np.float16))


def load_lessons(context: Context, mixes: Mixes) -> list[Lesson]:
    """As many as BERT tags in `--teacher` minutes."""
    version = f"{context.files.digest(ADAPTER)}-{context.seed}-{context.options.teacher:g}"
    cached = context.work / f"grammar-lessons-{version}.pickle"
    if not cached.exists():
        cached.write_bytes(pickle.dumps(list(_tagged(context, mixes))))
    return cast(list[Lesson], pickle.loads(cached.read_bytes()))


def with_generated(lessons: list[Lesson], mixes: Mixes, chance: Random) -> Iterator[Labelled]:
    """Passes over the lessons' sentences."""
    examples = mixes.examples(chance, DRILLED)
    while True:
        for lesson in chance.sample(lessons, len(lessons)):
            yield lesson.sentence
            if chance.random() < EDITED:
                yield from next(examples)
