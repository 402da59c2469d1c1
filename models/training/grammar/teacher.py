"""BERT's tagging of some training sentences, from which the bundled tagger learns (distillation).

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

#: Generated examples for each of a learner's sentences.
EDITED = 0.4


class Lesson(NamedTuple):
    sentence: Labelled
    #: (token, output)
    outputs: NDArray[np.float16]


def _tagged(context: Context, mixes: Mixes) -> Iterator[Lesson]:
    encoder = context.model_set("full", "chinese").encoder("chinese")
    assert encoder
    tagger, seen = EncoderTagger(context.files), set[str]()
    deadline = time.monotonic() + 60 * context.options.teacher
    for sentence in tqdm(mixes.with_learners(Random(context.seed), EDITED), "teacher"):
        if seen and time.monotonic() > deadline:
            return
        ids = mixes.vocabulary.encode(sentence.text)[0]
        if sentence.text not in seen and 2 < len(ids) <= LONGEST_SENTENCE:
            seen.add(sentence.text)
            yield Lesson(sentence, tagger(ids, encoder).astype(np.float16))


def load_lessons(context: Context, mixes: Mixes) -> list[Lesson]:
    """As many as BERT tags in `--teacher` minutes."""
    adapter = context.files.digest(ADAPTER)
    cached = context.work / f"grammar-lessons-{adapter}-{context.options.teacher:g}.pickle"
    if not cached.exists():
        cached.write_bytes(pickle.dumps(list(_tagged(context, mixes))))
    return cast(list[Lesson], pickle.loads(cached.read_bytes()))


def in_passes(lessons: list[Lesson], chance: Random) -> Iterator[Labelled]:
    while True:
        yield from (lesson.sentence for lesson in chance.sample(lessons, len(lessons)))
