"""Fit the English rankers, on essays and edited text that the networks have not read."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tqdm import tqdm

from training.context import Context, Members
from training.english.essays import Labelled, correct, load_essays
from training.english.noise import Noise
from training.english.text import load_text
from training.trees import Dataset
from zici.english.features import PRIOR, Proposer

#: From each source, edited sentences as they are, and short ones with a generated error. The
#: encoder is slow, and sees fewer.
PER_SOURCE = {"bundled": (1500, 200), "full": (170, 50)}
SHORT = 22
#: How much an example counts. In a generated one, only the spoilt adjective-noun pair does.
WEIGHTS = {
    "bundled": {"learner": 1.0, "edited": 0.3, "generated": 0.1},
    "full": {"learner": 1.0, "edited": 8.0, "generated": 0.8},
}


class Example(NamedTuple):
    text: str
    labelled: Labelled
    source: str


def _edited(context: Context, clean: int, generated: int, noise: Noise) -> Iterator[Example]:
    chance = random.Random(context.seed)
    for found in context.shared(load_text).held_out.values():
        shuffled = [text.split(" ") for text in chance.sample(found, len(found))]
        yield from (
            Example(" ".join(words), correct(words), "edited") for words in shuffled[:clean]
        )
        tries = (noise.in_pair(words, chance) for words in 3 * shuffled if len(words) <= SHORT)
        for spoilt in islice((own for own in tries if own.meant), generated):
            yield Example(" ".join(spoilt.words), spoilt, "generated")


def examples(model_set: str, context: Context, proposer: Proposer) -> list[Example]:
    essays = [essay for essay in context.shared(load_essays) if essay.corrected]
    noise = Noise(proposer.lexicon, [essay for essay in essays if not essay.held_back])
    held_back = [Example(own.text, own.written, "learner") for own in essays if own.held_back]
    return [*held_back, *_edited(context, *PER_SOURCE[model_set], noise)]


def fit_ranker(model_set: str, context: Context) -> Members:
    proposer, dataset = Proposer(context.model_set(model_set, "english")), Dataset()
    for text, labelled, source in tqdm(examples(model_set, context, proposer), desc="features"):
        found, meant = proposer(proposer.encode(text)), labelled.meant
        rows = [
            row
            for row, own in enumerate(found.candidates)
            if source != "generated" or own.slot.at in meant
        ]
        kept = [found.candidates[row] for row in rows]
        right = [proposer.lexicon.words[own.word] == meant.get(own.slot.at) for own in kept]
        if rows:
            dataset.add(found.features.rows(rows), right, WEIGHTS[model_set][source])
    options = {"num_leaves": 10, "learning_rate": 0.03, "feature_fraction": 0.4, "max_bin": 63}
    return {"ranker": dataset.fit(250, context.seed, corrects=PRIOR, **options)}
