"""For each rule, correct sentences that it fits, so that rare patterns are practised too."""

import hashlib
import json
import lzma
import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, islice
from random import Random

import numpy as np
from tqdm import tqdm

from training.chinese.corpus import BLOCK_LINES, HELD_OUT_EVERY, Corpus, load_corpus
from training.context import Context
from training.data import read_lines
from training.grammar.essays import Labelled, load_essays
from training.grammar.points.generator import RULES, TWIN, GrammarPoints, load_points
from training.grammar.points.look_alikes import LOOK_ALIKES
from training.grammar.points.patterns import Rule
from training.grammar.points.variants import VARIANTS, recast
from zici.chinese.script import simplified
from zici.chinese.vocabulary import FIRST_HAN, SYMBOL, Vocabulary
from zici.prose.sentences import sentences

#: Sentences for a rule of weight 1.
PER_RULE = 1200
SHORTEST, LONGEST_TEXT = 5, 40
#: A plain sentence of the corpus has only so many of the commonest characters. So many are read.
PLAIN_HAN, PLAIN_SENTENCES = 2500, 500_000
_DRILLED = (*RULES, *LOOK_ALIKES)
_FULL_WIDTH = str.maketrans(",;:?!", "，；：？！")


def _everyday(context: Context) -> Iterator[str]:
    """Less the blocks that are kept for the rankers."""
    for path in context.data.files("zh.everyday"):
        for number, line in enumerate(read_lines(path)):
            if number // BLOCK_LINES % HELD_OUT_EVERY != 1:
                text = simplified(line) if path.name.startswith("trad") else line
                yield from (sentence for _, sentence in sentences(text))


def _plain(corpus: Corpus, chance: Random) -> Iterator[str]:
    """Short sentences with no number, foreign word or rare character."""
    unusual = (corpus.ids >= FIRST_HAN + PLAIN_HAN) | (corpus.ids <= SYMBOL)
    only_marks = np.add.reduceat(unusual, corpus.bounds[:-1], dtype=np.uint8) == 2
    short = np.diff(corpus.bounds) <= LONGEST_TEXT
    numbers = np.flatnonzero(only_marks & short).tolist()
    decode = Vocabulary(corpus.han).decode
    for n in chance.sample(numbers, min(len(numbers), PLAIN_SENTENCES)):
        ids = corpus.ids[corpus.bounds[n] + 1 : corpus.bounds[n + 1] - 1]
        yield decode(ids.tolist()).translate(_FULL_WIDTH)


def _search(context: Context, points: GrammarPoints) -> list[list[str]]:
    """The everyday sentences come first, and the rest of the corpus makes up the numbers."""
    chance, mark = Random(0), cache(points.mark)
    everyday = [*_everyday(context), *(s.text for s in context.shared(load_essays).corrected)]
    # Learners write short sentences, so those tend to come first.
    everyday.sort(key=lambda text: len(text) * chance.random())
    both = dict.fromkeys([*everyday, *_plain(context.shared(load_corpus), chance)])
    texts = [text for text in both if SHORTEST <= len(text) <= LONGEST_TEXT]

    def fitting(rule: Rule, most: float) -> list[str]:
        likely = filter(re.compile(rule.clue).search, texts)
        return list(islice((text for text in likely if points.fits(rule, mark(text))), int(most)))

    for rule in VARIANTS:
        found = fitting(rule, PER_RULE / 2)
        made = (points.apply(rule, text, chance) for text in found * 3)
        texts += dict.fromkeys(variant.text for variant in made if variant)
    return [fitting(rule, PER_RULE * rule.weight) for rule in tqdm(_DRILLED, desc="grammar points")]


class Drills:
    def __init__(self, points: GrammarPoints, texts: list[list[str]]) -> None:
        """`texts` has the sentences for each rule. A rule with few is used less."""
        self._points = points
        self.texts = {rule: own for rule, own in zip(_DRILLED, texts, strict=True) if own}
        self._rules = list(self.texts)
        self._totals = list(
            accumulate((rule.weight * len(own)) ** 0.5 for rule, own in self.texts.items())
        )

    def pair(self, chance: Random) -> list[Labelled]:
        """A sentence with an error and its twin, one that only looks wrong, or nothing."""
        if not self._rules:
            return []
        rule = chance.choices(self._rules, cum_weights=self._totals)[0]
        text = recast(self._points.mark(chance.choice(self.texts[rule])), chance)
        error = self._points.apply(rule, text, chance)
        if error and rule in LOOK_ALIKES:
            return [Labelled(error.text, (), TWIN)]
        return [error, Labelled(text, (), TWIN)] if error else []


def load_drills(context: Context) -> Drills:
    """Kept in the work folder until the rules or the everyday text change."""
    points, cached = context.shared(load_points), context.work / "grammar-drills.json.xz"
    inputs = _DRILLED, VARIANTS, context.data.digest("zh.everyday")
    version = hashlib.sha256(repr(inputs).encode()).hexdigest()
    saved = json.loads(lzma.decompress(cached.read_bytes())) if cached.exists() else {}
    if version not in saved:
        saved = {version: _search(context, points)}
        cached.write_bytes(lzma.compress(json.dumps(saved, ensure_ascii=False).encode(), preset=4))
    return Drills(points, saved[version])
