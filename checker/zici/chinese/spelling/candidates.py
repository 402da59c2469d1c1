"""The first two steps of the paper's strategy: pass probable characters, and narrow the rest."""

import math
from collections.abc import Iterator
from operator import ne
from typing import NamedTuple

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.confusions import Confusions
from zici.chinese.lexicon import Lexicon
from zici.chinese.sentence import Changes
from zici.chinese.spelling.soundalikes import IDIOM, Found, Soundalikes
from zici.chinese.vocabulary import FIRST_HAN, RARE_HAN, Vocabulary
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


class Candidate(NamedTuple):
    """The characters from token `at` on may have been meant as `ids`."""

    at: int
    ids: tuple[int, ...]
    odds: float
    prior: float
    kind: int
    #: If it leads towards an idiom, how many characters the written one is away from that.
    idiom: int = 0

    def changes(self, analysis: Analysis, vocabulary: Vocabulary) -> Changes:
        offsets = analysis.offsets[self.at : self.at + len(self.ids)].tolist()
        return dict(zip(offsets, vocabulary.decode(self.ids), strict=True))


class Proposer:
    def __init__(self, vocabulary: Vocabulary, confusions: Confusions, lexicon: Lexicon) -> None:
        self._confusions, self._lexicon, self._ids = confusions, lexicon, vocabulary.ids
        self._alike = Soundalikes(vocabulary, confusions, lexicon)

    def __call__(self, analysis: Analysis) -> list[Candidate]:
        han = (analysis.ids >= FIRST_HAN) | (analysis.ids == RARE_HAN)
        scores = analysis.scores
        found = []
        for at in np.flatnonzero(han & (scores < PROBABLE)).tolist():
            found += self.characters(analysis, at, analysis.distributions[at - 1])
        doubted = han[:-1] & han[1:] & (scores[:-1] + scores[1:] < IMPROBABLE_PAIR)
        sounds = self._alike.sounds(analysis.written)
        for at, words in self._alike.pairs(sounds, np.flatnonzero(doubted)).items():
            found += self._whole_words(analysis, at, words)
        found += self._in_idioms(analysis, self._alike.half_idioms(analysis.ids), 1)
        found += self._in_idioms(analysis, self._alike.idioms(sounds), 2)
        return list({(candidate.at, candidate.ids): candidate for candidate in found}.values())

    def _single(self, analysis: Analysis, at: int, intended: int, idiom: int = 0) -> Candidate:
        prior, kind = self._confusions.slip(analysis.written[at], intended)
        odds = analysis.distributions[at - 1, intended] + prior - analysis.scores[at]
        return Candidate(at, (intended,), odds, prior, kind, idiom)

    def characters(self, analysis: Analysis, at: int, distribution: Floats) -> list[Candidate]:
        """The likeliest single characters, by this distribution and the priors of their slips."""
        odds = distribution + self._confusions.priors(analysis.written[at])
        if analysis.written[at] == "的":
            adverbial = [self._ids[c] for c in "地得" if c in self._ids]
            unsure = distribution[adverbial] < distribution[analysis.ids[at]] + PARTICLE_MARGIN
            odds[adverbial] -= np.where(unsure, np.inf, 0)
        likely = (odds > LEAST_ODDS + distribution.item(analysis.ids[at])).nonzero()[0]
        if not len(likely):
            return []
        best = likely[(-odds[likely]).argsort()[:PER_PLACE]]
        return [self._single(analysis, at, intended) for intended in best.tolist()]

    def _whole_words(self, analysis: Analysis, at: int, words: list[str]) -> list[Candidate]:
        """Words that sound like two written characters and share neither, as input methods give."""
        pair = analysis.written[at : at + 2]
        written = float(analysis.scores[at] + analysis.scores[at + 1])
        found = []
        for word in words:
            if word[0] != pair[0] and word[1] != pair[1]:
                ids = self._ids[word[0]], self._ids[word[1]]
                priors, kinds = zip(*map(self._confusions.slip, pair, ids), strict=True)
                odds = self._lexicon.scores[word] + sum(priors) / 2 - written
                if odds > LEAST_ODDS:
                    found.append(Candidate(at, ids, odds, sum(priors) / 2, max(kinds)))
        return sorted(found, key=lambda candidate: -candidate.odds)[:PER_PLACE]

    def _in_idioms(self, analysis: Analysis, near: Found, most: int) -> Iterator[Candidate]:
        """Changes towards those of the idioms that differ from the text in at `most` so many."""
        for start, idioms in near.items():
            text = analysis.written[start : start + IDIOM]
            for idiom in idioms if text not in self._lexicon.scores else ():
                if sum(map(ne, idiom, text)) <= most:
                    wrong = [n for n in range(IDIOM) if idiom[n] != text[n]]
                    for n in wrong:
                        found = self._single(analysis, start + n, self._ids[idiom[n]], len(wrong))
                        if found.odds > 2 * LEAST_ODDS:
                            yield found
