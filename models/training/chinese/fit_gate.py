"""Fit the gate to the ranker's own judgements, so that it passes only what the ranker would."""

import random
from collections.abc import Iterator

import numpy as np
from tqdm import tqdm

from training.chinese.corpus import edited_sentences, load_corpus
from training.chinese.examples import placed_examples
from training.chinese.slips import SlipGenerator
from training.context import Context, Members
from training.trees import Dataset
from zici.chinese.analysis import Analysis
from zici.chinese.models import ChineseModels
from zici.chinese.spelling.candidates import Candidate
from zici.chinese.spelling.cascade import Cascade
from zici.chinese.spelling.gate import GateFeatures, unsure
from zici.pipeline.ranker import Ranker
from zici.pipeline.stages import score

#: For each token, the gate knows so many that it may stand for.
ALIKE = 64
#: Sentences with a real typo, and edited ones from each source.
LABELLED, PER_SOURCE = 7000, 300
#: The share of the edited ones that get a slip of the keys, of which the labelled sets have few.
MISTYPED = 0.2
#: A place needs the ranker if that gives a candidate there this probability. Below the second, the
#: place is passed. In between, it teaches nothing.
NEEDED, NEEDLESS = 0.15, 0.05


def _tables(models: ChineseModels) -> tuple[np.ndarray, np.ndarray]:
    """The tokens are in order of frequency, and a common one is the likelier to be meant."""
    size = len(models.vocabulary)
    alike, priors = np.zeros((size, ALIKE), np.int16), np.full((size, ALIKE), -30, np.float32)
    for character, token in models.vocabulary.ids.items():
        tokens, _, own = models.confusions.alike(character)
        kept = np.argsort(np.log(tokens) - own)[:ALIKE]
        alike[token, : len(kept)], priors[token, : len(kept)] = tokens[kept], own[kept].round(1)
    return alike, priors


def _sentences(context: Context, models: ChineseModels) -> Iterator[str]:
    chance = random.Random(context.seed)
    rows, slips = (
        context.data.rows("zh.slips"),
        SlipGenerator(models.confusions, models.lexicon, chance),
    )
    labelled = [own.text for row in rows for _, own in placed_examples(row, "") if own.fixes]
    yield from chance.sample(labelled, min(LABELLED, len(labelled)))
    for text in edited_sentences(context.shared(load_corpus), PER_SOURCE, chance):
        yield slips.keystroke(text) if chance.random() < MISTYPED else text


def _reach(candidate: Candidate) -> range:
    """The tokens at which a doubt lets this candidate in."""
    return range(candidate.at - (not candidate.width), candidate.at + max(candidate.width, 1))


def fit_gate(context: Context) -> Members:
    files, dataset = context.files, Dataset()
    models, cascade = files.shared(ChineseModels), files.shared(Cascade)
    pruner, ranker = (Ranker.load(files, "chinese-ranker", name) for name in ("pruner", "ranker"))
    alike, priors = _tables(models)
    features = GateFeatures(alike, priors, models.counts.ngrams)
    for text in tqdm(list(_sentences(context, models)), desc="features", mininterval=5):
        analysis = Analysis(text, models.language_model)
        needed, counted = np.zeros(len(analysis.ids), bool), np.ones(len(analysis.ids), bool)
        for item in score(cascade.shortlist(analysis, pruner), ranker, NEEDLESS):
            reach = _reach(item.candidate)
            counted[reach] = False
            if item.probability >= NEEDED:
                needed[min(reach, key=analysis.scores.item)] = True
        places = unsure(analysis)
        if len(places := places[(needed | counted)[places]]):
            dataset.add(features(analysis, places), needed[places].tolist())
    trees = dataset.fit(70, context.seed, learning_rate=0.13, num_leaves=20, feature_fraction=0.7)
    return {"alike": alike, "priors": priors, "ranker": trees}
