"""Run a published strategy over a sentence, cut up as the paper does."""

import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from zici.chinese.confusions import Confusions
from zici.chinese.language_model import LanguageModel
from zici.chinese.models import ChineseModels
from zici.chinese.script import HAN
from zici.chinese.vocabulary import Ids
from zici.findings import Flag, Reason
from zici.inference.runtime import Floats
from zici.papers.strategies import STRATEGIES, likeliest
from zici.pipeline.check import SentenceCheck
from zici.pipeline.options import Options
from zici.pipeline.stages import MOST_FIXES

#: Bounds the memory of rescoring, which holds a distribution for each token.
TOKENS_PER_CALL = 1024


class Verdict(NamedTuple):
    offset: int
    probability: float  # of the written character
    replacements: str


def clauses(text: str) -> Iterator[list[int]]:
    """The offsets of the Han characters between each two punctuation marks."""
    for _, run in groupby(range(len(text)), lambda at: unicodedata.category(text[at])[0] == "P"):
        if offsets := [at for at in run if HAN.match(text[at])]:
            yield offsets


def sentence_scores(model: LanguageModel, ids: Ids, at: int, characters: Ids) -> Floats:
    """The sum of all log probabilities, with each of the characters as token `at`."""
    variants = np.tile(ids, (len(characters), 1))
    variants[:, at] = characters
    batches = np.array_split(variants, min(variants.size // TOKENS_PER_CALL + 1, len(variants)))
    inside = np.arange(1, len(ids) - 1)
    return np.concatenate([model.scores(batch, inside).sum(axis=1) for batch in batches])


def errors(
    text: str, profile: str, model: LanguageModel, confusions: Confusions
) -> Iterator[Verdict]:
    for offsets in clauses(text):
        ids, _ = model.vocabulary.encode("".join(text[offset] for offset in offsets))
        distributions = np.exp(model.expected(model.read(ids).states))
        for at, (offset, distribution) in enumerate(zip(offsets, distributions, strict=True), 1):
            written, confusable = int(ids[at]), confusions.same_sound(text[offset])
            score = partial(sentence_scores, model, ids, at)
            if STRATEGIES[profile](distribution, written, confusable, score):
                best = likeliest(distribution, confusable, MOST_FIXES)
                ranked = best[np.argsort(-score(best), kind="stable")] if len(best) else best
                yield Verdict(offset, float(distribution[written]), model.vocabulary.decode(ranked))


class PublishedChineseCheck(SentenceCheck):
    def run(self, text: str, options: Options) -> list[Flag]:
        chinese = self.models.files.shared(ChineseModels)
        sentence, flags = chinese.sentence(text, options), []
        for at, probability, replacements in errors(
            sentence.simplified, options.profile, chinese.language_model, chinese.confusions
        ):
            if sentence.in_mandarin(at):
                reason = Reason("improbable", text[at], replacements[:1])
                fixes = tuple(filter(None, (sentence.fix({at: new}) for new in replacements)))
                flags.append(Flag(at, at + 1, "zh-selection", reason, 1 - probability, fixes))
        return flags
