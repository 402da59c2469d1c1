"""Candidates for a wrong character or word: pass probable characters, and narrow the rest."""

import math
from collections.abc import Iterator
from itertools import islice
from operator import ne

import numpy as np
from numpy.typing import NDArray

from zici.chinese.analysis import Analysis
from zici.chinese.confusions import Confusions
from zici.chinese.lexicon import Lexicon
from zici.chinese.spelling.candidates import LEAST_ODDS, Candidate
from zici.chinese.spelling.dictionary import Dictionary
from zici.chinese.spelling.soundalikes import IDIOM, Found, Soundalikes
from zici.chinese.vocabulary import Ids, Vocabulary
from zici.inference.runtime import Floats

#: A character at least this probable is passed.
PROBABLE = math.log(0.85)
#: Two characters that are no word are doubted if together they are less probable than this.
IMPROBABLE_PAIR = -6.0
#: Each character of a word makes the other probable, so a word is judged with its neighbours.
IMPROBABLE_WORD = -3.0
#: A word is seldom typed for one whose log probability is lower by more than this.
RARER = 4.0
#: Where both are grammatical, 的 stands unless the log odds of 地 are this high.
PARTICLE_MARGIN = 1.0
PER_PLACE, WORDS_PER_PLACE = 5, 3


class Replacements:
    def __init__(
        self,
        vocabulary: Vocabulary,
        confusions: Confusions,
        lexicon: Lexicon,
        dictionary: Dictionary,
    ) -> None:
        self._confusions, self._lexicon, self._ids = confusions, lexicon, vocabulary.ids
        self._alike, self._dictionary = Soundalikes(vocabulary, confusions, lexicon), dictionary

    def __call__(self, analysis: Analysis, open_han: NDArray[np.bool_]) -> list[Candidate]:
        """`open_han` marks the Han characters at which a change may start."""
        if not len(places := np.flatnonzero(open_han)):
            return []
        han, near = analysis.han, np.unique(places[:, None] - np.arange(IDIOM))
        improbable = places[analysis.scores[places] < PROBABLE]
        found = self.characters(analysis, improbable, analysis.distributions[improbable - 1])
        pairs = np.flatnonzero(open_han[:-1] & han[1:])
        found += self._whole_words(analysis, pairs)
        starts = near[(near > 0) & (near < len(han) - IDIOM)]
        found += self._in_idioms(analysis, self._alike.half_idioms(analysis.ids, starts), 1)
        found += self._in_idioms(analysis, self._alike.idioms(analysis.written, starts), 2)
        by_edit = {candidate.edit: candidate for candidate in found}
        for listed in self._listed(analysis):
            by_edit[listed.edit] = by_edit.get(listed.edit, listed)._replace(listed=listed.listed)
        return [candidate for candidate in by_edit.values() if open_han[candidate.at]]

    def characters(self, analysis: Analysis, places: Ids, distributions: Floats) -> list[Candidate]:
        """The likeliest single characters, by each place's distribution and the slips' priors."""
        if not len(places):
            return []
        alike = [self._confusions.alike(analysis.written[at]) for at in places.tolist()]
        row = np.repeat(np.arange(len(places)), [len(own.tokens) for own in alike])
        tokens, kinds, priors = map(np.concatenate, zip(*alike, strict=True))
        as_written = distributions[np.arange(len(places)), analysis.ids[places]]
        odds = distributions[row, tokens] + priors - as_written[row]
        likely = np.flatnonzero(odds > LEAST_ODDS)
        likely = likely[np.lexsort((-odds[likely], row[likely]))]
        rank = np.arange(len(likely)) - row[likely].searchsorted(row[likely])
        best = likely[rank < PER_PLACE]
        columns = places[row[best]], tokens[best], odds[best], priors[best], kinds[best]
        found = [
            Candidate(at, 1, (token,), *rest)
            for at, token, *rest in zip(*(column.tolist() for column in columns), strict=True)
        ]
        # The character that fits best may be meant even if it is nothing like the written one.
        gains = distributions.max(axis=1) - as_written
        for n in np.flatnonzero(gains + self._confusions.unlike_prior > LEAST_ODDS).tolist():
            at, token = places.item(n), int(distributions[n].argmax())
            prior, kind = self._confusions.slip(analysis.written[at], token)
            if prior == self._confusions.unlike_prior:
                found.append(Candidate(at, 1, (token,), gains.item(n) + prior, prior, kind))
        return [candidate for candidate in found if not self._reads_both_ways(analysis, candidate)]

    def _reads_both_ways(self, analysis: Analysis, candidate: Candidate) -> bool:
        """A verb that ends its clause may be a noun, as in 感谢你耐心的指导."""
        at = candidate.at
        return (
            analysis.written[at] == "的"
            and candidate.ids[0] == self._ids.get("地")
            and candidate.odds - candidate.prior < PARTICLE_MARGIN
            and analysis.written[at + 1 : at + 3] in self._lexicon.scores
            and not analysis.han[at + 3]
        )

    def single(self, analysis: Analysis, at: int, intended: int) -> Candidate:
        prior, kind = self._confusions.slip(analysis.written[at], intended)
        odds = analysis.distributions[at - 1, intended] + prior - analysis.scores[at]
        return Candidate(at, 1, (intended,), odds, prior, kind)

    def _pair(self, analysis: Analysis, at: int, word: str) -> Candidate:
        ids = self._ids[word[0]], self._ids[word[1]]
        first, second = map(self._confusions.slip, analysis.written[at : at + 2], ids, strict=False)
        prior = (first[0] + second[0]) / 2
        written = analysis.scores.item(at) + analysis.scores.item(at + 1)
        odds = self._lexicon.scores.get(word, self._lexicon.unknown) + prior - written
        return Candidate(at, 2, ids, odds, prior, max(first[1], second[1]))

    def _whole_words(self, analysis: Analysis, starts: Ids) -> Iterator[Candidate]:
        """Words that share neither of two written characters, as input methods give.

        They sound the same, or writers have been seen to make that slip.
        """
        same_sound, seen = self._alike.pairs(analysis.written, starts), self._confusions.slips.pairs
        scores, commonness = analysis.scores.tolist(), self._lexicon.scores
        for at in starts.tolist():
            pair, own = analysis.written[at : at + 2], scores[at] + scores[at + 1]
            if pair in commonness and own + scores[at - 1] + scores[at + 2] < IMPROBABLE_WORD:
                least = commonness[pair] - RARER
            else:
                least = own - RARER if own < IMPROBABLE_PAIR else 0
            others = (w for w in same_sound.get(at, ()) if w[0] != pair[0] and w[1] != pair[1])
            words = [w for w in islice(others, WORDS_PER_PLACE) if commonness[w] > least]
            for word in dict.fromkeys([*words, *seen.get(pair, ())]):
                if (found := self._pair(analysis, at, word)).odds > -math.inf:
                    yield found

    def _in_idioms(self, analysis: Analysis, near: Found, most: int) -> Iterator[Candidate]:
        """Changes towards those of the idioms that differ from the text in at `most` so many."""
        for start, idioms in near.items():
            text = analysis.written[start : start + IDIOM]
            for idiom in idioms if text not in self._lexicon.scores else ():
                if sum(map(ne, idiom, text, strict=False)) <= most:
                    wrong = [n for n in range(IDIOM) if idiom[n] != text[n]]
                    for n in wrong:
                        found = self.single(analysis, start + n, self._ids[idiom[n]])
                        if found.odds > 2 * LEAST_ODDS:
                            yield found._replace(idiom=len(wrong))

    def _listed(self, analysis: Analysis) -> Iterator[Candidate]:
        """The fixes of well-known mistakes, however probable those look."""
        written = analysis.written
        for start, right in self._dictionary.mistakes_in(written):
            first, *more = (n for n, meant in enumerate(right) if meant != written[start + n])
            if more:
                found = self._pair(analysis, start + first, right[first : first + 2])
            else:
                found = self.single(analysis, start + first, self._ids[right[first]])
            if found.odds > -math.inf:
                yield found._replace(listed=len(right))
