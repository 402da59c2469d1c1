"""Learn which slips writers make, and put realistic ones into clean text."""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

from zici.chinese.confusions import Confusions, Kind, Likeness, SlipCounts
from zici.chinese.lexicon import Lexicon
from zici.chinese.script import HAN
from zici.chinese.spelling.soundalikes import IDIOM
from zici.chinese.vocabulary import Vocabulary

#: SlipCounts are counted among this many of the commonest characters.
COMMON = 3000


class Example(NamedTuple):
    """A sentence and its correction, which is as long."""

    text: str
    target: str
    source: str


def count_slips(examples: list[Example], vocabulary: Vocabulary, likeness: Likeness) -> SlipCounts:
    pairs: dict[str, Counter[str]] = defaultdict(Counter)
    uses: Counter[str] = Counter()
    for text, target, _ in examples:
        uses.update(target)
        for written, intended in zip(text, target, strict=True):
            if written != intended and HAN.fullmatch(written + intended):
                pairs[written][intended] += 1
    # A kind's rate is for slips not seen before, so it counts the pairs seen just once.
    confusions = Confusions(vocabulary, likeness, SlipCounts({}, {}, [1.0] * len(Kind)))
    made, chances = [1] * len(Kind), [1] * len(Kind)
    for written in vocabulary.han[:COMMON]:
        for intended, kind in confusions.kinds(written).items():
            made[kind] += written in pairs and pairs[written][intended] == 1
            chances[kind] += uses[intended]
    rates = [made[kind] / chances[kind] for kind in Kind]
    rates[Kind.SEEN] = rates[Kind.SHAPE]
    unlike = sum(list(found.values()).count(1) for found in pairs.values()) - sum(made)
    rates[Kind.UNLIKE] = max(unlike, 1) / (uses.total() * COMMON)
    return SlipCounts({written: dict(found) for written, found in pairs.items()}, dict(uses), rates)


class SlipGenerator:
    """Makes one slip in a sentence: a word from the input method's list, or one character."""

    #: How often each kind of likeness is behind a wrong character.
    KINDS = (0.3, 0.32, 0.05, 0.1, 0.13, 0.1)
    WHOLE_WORD = 0.35
    #: The share of slips in idioms that are misremembered, with no likeness to the right character.
    MISREMEMBERED = 0.3

    def __init__(self, confusions: Confusions, lexicon: Lexicon, chance: random.Random) -> None:
        self._confusions, self._lexicon = confusions, lexicon
        self._random = chance
        self._characters = [word for word in lexicon.scores if len(word) == 1][:COMMON]
        self._homophones = defaultdict(list)
        for word in lexicon.scores:
            self._homophones[confusions.sound(word)].append(word)

    def particle(self, text: str) -> str:
        """的 for 地 or 得, which is the commonest slip of all."""
        places = [at for at, character in enumerate(text) if character in "地得"]
        for at in self._random.sample(places, len(places)):
            if self._lexicon.word_at(text, at)[:2] == (at, at + 1):
                return f"{text[:at]}的{text[at + 1 :]}"
        return text

    def idiom(self, text: str) -> str:
        starts = [
            at for at in range(len(text) - 3) if text[at : at + IDIOM] in self._lexicon.scores
        ]
        if not starts:
            return text
        at = self._random.choice(starts) + self._random.randrange(IDIOM)
        if self._random.random() < self.MISREMEMBERED:
            others = self._characters
        else:
            others = [c for c, k in self._confusions.kinds(text[at]).items() if k < Kind.NEAR_SOUND]
        return text[:at] + self._pick(others) + text[at + 1 :] if others else text

    def _pick(self, words: list[str]) -> str:
        """People pick common words, though less so than their frequency says."""
        scores = [self._lexicon.scores.get(word, self._lexicon.unknown) for word in words]
        return self._random.choices(words, [2**score for score in scores])[0]

    def any_slip(self, text: str) -> str:
        for _ in range(10):
            at = self._random.randrange(len(text))
            start, end, _ = self._lexicon.word_at(text, at)
            if end - start > 1 and self._random.random() < self.WHOLE_WORD:
                word = text[start:end]
                others = [w for w in self._homophones[self._confusions.sound(word)] if w != word]
            else:
                start, end = at, at + 1
                wanted = self._random.choices(range(len(self.KINDS)), self.KINDS)[0]
                others = [c for c, k in self._confusions.kinds(text[at]).items() if k == wanted]
            if others:
                return text[:start] + self._pick(others) + text[end:]
        return text
