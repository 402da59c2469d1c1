"""Steps one and two of the default: pass probable characters, and narrow the rest."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from operator import ne
from typing import NamedTuple

import numpy as np

from zici.chinese.confusions import Confusions
from zici.chinese.language_model import LanguageModel
from zici.chinese.lexicon import Lexicon
from zici.chinese.soundalikes import IDIOM, Found, Soundalikes
from zici.chinese.vocabulary import FIRST_HAN, RARE_HAN, Ids, Vocabulary
from zici.inference.runtime import Floats

#: A character at least this probable is passed.
PROBABLE = math.log(0.5)
#: Both characters of a word are doubted only if together they are less probable than this.
IMPROBABLE_PAIR = -5.0
#: The least log odds, by the distribution and the slip's prior, that a candidate needs.
LEAST_ODDS = -11.0
PER_PLACE = 4
#: Often both 的 and 地 are grammatical, so 的 stands unless 地 or 得 is this much likelier.
PARTICLE_MARGIN = 1.0


@dataclass(frozen=True)
class Reading:
    """One sentence as the language model read it. Arrays run over tokens, marks included."""

    ids: Ids
    offsets: Ids
    written: str  # one character for each token
    distributions: Floats  # row i is for token i + 1
    states: Floats  # and so here
    scores: Floats  # the log probability of each token as written
    best: Floats  # and that of the likeliest token in its place

    @classmethod
    def of(cls, text: str, model: LanguageModel) -> "Reading":
        ids, offsets = model.vocabulary.encode(text)
        distributions, states = model.read(ids)
        scores, best = np.zeros((2, len(ids)), dtype=np.float32)
        best[1:-1] = distributions.max(axis=1)
        scores[1:-1] = distributions[np.arange(len(ids) - 2), ids[1:-1]]
        written = "".join([" ", *(text[at] for at in offsets[1:-1].tolist()), " "])
        return cls(ids, offsets, written, distributions, states, scores, best)


class Candidate(NamedTuple):
    """The characters from token `at` on may have been meant as `ids`."""

    at: int
    ids: tuple[int, ...]
    odds: float
    prior: float
    kind: int
    #: If it leads towards an idiom, how many characters the written one is away from that.
    idiom: int = 0


class Proposer:
    def __init__(self, vocabulary: Vocabulary, confusions: Confusions, lexicon: Lexicon) -> None:
        self._confusions, self._lexicon, self._ids = confusions, lexicon, vocabulary.ids
        self._alike = Soundalikes(vocabulary, confusions, lexicon)

    def __call__(self, reading: Reading) -> list[Candidate]:
        han = (reading.ids >= FIRST_HAN) | (reading.ids == RARE_HAN)
        scores = reading.scores
        found = []
        for at in np.flatnonzero(han & (scores < PROBABLE)).tolist():
            found += self.characters(reading, at, reading.distributions[at - 1])
        doubted = han[:-1] & han[1:] & (scores[:-1] + scores[1:] < IMPROBABLE_PAIR)
        sounds = self._alike.sounds(reading.written)
        for at, words in self._alike.pairs(sounds, np.flatnonzero(doubted)).items():
            found += self._whole_words(reading, at, words)
        found += self._in_idioms(reading, self._alike.half_idioms(reading.ids), 1)
        found += self._in_idioms(reading, self._alike.idioms(sounds), 2)
        return list({candidate[:2]: candidate for candidate in found}.values())

    def _single(self, reading: Reading, at: int, intended: int, idiom: int = 0) -> Candidate:
        prior, kind = self._confusions.slip(reading.written[at], intended)
        odds = reading.distributions[at - 1, intended] + prior - reading.scores[at]
        return Candidate(at, (intended,), odds, prior, kind, idiom)

    def characters(self, reading: Reading, at: int, distribution: Floats) -> list[Candidate]:
        """The likeliest single characters, by this distribution and the priors of their slips."""
        odds = distribution + self._confusions.priors(reading.written[at])
        if reading.written[at] == "的":
            adverbial = [self._ids[c] for c in "地得" if c in self._ids]
            unsure = distribution[adverbial] < distribution[reading.ids[at]] + PARTICLE_MARGIN
            odds[adverbial] -= np.where(unsure, np.inf, 0)
        likely = (odds > LEAST_ODDS + distribution.item(reading.ids[at])).nonzero()[0]
        best = likely[(-odds[likely]).argsort()[:PER_PLACE]]
        return [self._single(reading, at, intended) for intended in best.tolist()]

    def _whole_words(self, reading: Reading, at: int, words: list[str]) -> list[Candidate]:
        """Words that sound like two written characters and share neither, as input methods give."""
        pair = reading.written[at : at + 2]
        written = float(reading.scores[at] + reading.scores[at + 1])
        found = []
        for word in words:
            if word[0] != pair[0] and word[1] != pair[1]:
                ids = self._ids[word[0]], self._ids[word[1]]
                priors, kinds = zip(*map(self._confusions.slip, pair, ids), strict=True)
                odds = self._lexicon.scores[word] + sum(priors) / 2 - written
                if odds > LEAST_ODDS:
                    found.append(Candidate(at, ids, odds, sum(priors) / 2, max(kinds)))
        return sorted(found, key=lambda candidate: -candidate.odds)[:PER_PLACE]

    def _in_idioms(self, reading: Reading, near: Found, most: int) -> Iterator[Candidate]:
        """Changes towards those of the idioms that differ from the text in at `most` so many."""
        for start, idioms in near.items():
            text = reading.written[start : start + IDIOM]
            for idiom in idioms if text not in self._lexicon.scores else ():
                if sum(map(ne, idiom, text)) <= most:
                    wrong = [n for n in range(IDIOM) if idiom[n] != text[n]]
                    for n in wrong:
                        found = self._single(reading, start + n, self._ids[idiom[n]], len(wrong))
                        if found.odds > 2 * LEAST_ODDS:
                            yield found
