"""Steps one and two of the default: pass probable characters, and narrow the rest."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from zici.chinese.confusions import Confusions
from zici.chinese.language_model import LanguageModel
from zici.chinese.lexicon import Lexicon
from zici.chinese.vocabulary import FIRST_HAN, RARE_HAN, Ids, Vocabulary
from zici.runtime import Floats

#: A character at least this probable is passed.
PROBABLE = math.log(0.3)
#: Both characters of a word are doubted only if together they are less probable than this.
IMPROBABLE_PAIR = -7.0
#: The least log odds, by the distribution and the slip's prior, that a candidate needs.
LEAST_ODDS = -10.0
PER_PLACE = 4


@dataclass(frozen=True)
class Reading:
    """One sentence as the language model read it. Arrays run over tokens, marks included."""

    ids: Ids
    offsets: Ids
    written: str  # one character for each token
    distributions: Floats  # row i is for token i + 1
    scores: Floats  # the log probability of each token as written

    @classmethod
    def of(cls, text: str, model: LanguageModel) -> "Reading":
        ids, offsets = model.vocabulary.encode(text)
        distributions = model.distributions(ids)
        scores = np.zeros(len(ids), dtype=np.float32)
        scores[1:-1] = distributions[np.arange(len(ids) - 2), ids[1:-1]]
        written = "".join([" ", *(text[at] for at in offsets[1:-1].tolist()), " "])
        return cls(ids, offsets, written, distributions, scores)


class Candidate(NamedTuple):
    """The characters from token `at` on may have been meant as `ids`."""

    at: int
    ids: tuple[int, ...]
    odds: float
    prior: float
    kind: int


class Proposer:
    def __init__(self, vocabulary: Vocabulary, confusions: Confusions, lexicon: Lexicon) -> None:
        self._confusions = confusions
        self._words: dict[tuple[str, ...], list[tuple[int, int, float]]] = defaultdict(list)
        known = {
            character: (at, confusions.likeness.fuzzy(character))
            for at, character in enumerate(vocabulary.han, FIRST_HAN)
        }
        for word, score in lexicon.scores.items():
            if len(word) == 2 and word[0] in known and word[1] in known:
                (first, sound), (second, next_sound) = known[word[0]], known[word[1]]
                self._words[sound, next_sound].append((first, second, score))

    def __call__(self, reading: Reading) -> list[Candidate]:
        han = (reading.ids >= FIRST_HAN) | (reading.ids == RARE_HAN)
        scores = reading.scores
        found = []
        for at in np.flatnonzero(han & (scores < PROBABLE)).tolist():
            found += self._characters(reading, at)
        doubted = han[:-1] & han[1:] & (scores[:-1] + scores[1:] < IMPROBABLE_PAIR)
        for at in np.flatnonzero(doubted).tolist():
            found += self._whole_words(reading, at)
        return found

    def _characters(self, reading: Reading, at: int) -> list[Candidate]:
        others = self._confusions.of(reading.written[at])
        odds = reading.distributions[at - 1][others.ids] + others.priors - reading.scores[at]
        likely = np.flatnonzero(odds > LEAST_ODDS)
        return [
            Candidate(at, (others.ids[n],), odds[n], others.priors[n], others.kinds[n])
            for n in sorted(likely.tolist(), key=odds.__getitem__, reverse=True)[:PER_PLACE]
        ]

    def _whole_words(self, reading: Reading, at: int) -> list[Candidate]:
        """Words that sound like two written characters and share neither, as input methods give."""
        pair = reading.written[at : at + 2]
        found = []
        for *ids, score in self._words.get(tuple(map(self._confusions.likeness.fuzzy, pair)), ()):
            if ids[0] == reading.ids[at] or ids[1] == reading.ids[at + 1]:
                continue
            prior, kind = 0.0, 0
            for others, intended in zip(map(self._confusions.of, pair), ids, strict=True):
                matches = (others.ids == intended).nonzero()[0]
                if not len(matches):
                    break
                prior += others.priors[matches[0]] / 2
                kind = max(kind, others.kinds[matches[0]])
            else:
                odds = score + prior - reading.scores[at] - reading.scores[at + 1]
                if odds > LEAST_ODDS:
                    found.append(Candidate(at, (int(ids[0]), int(ids[1])), odds, prior, kind))
        return sorted(found, key=lambda candidate: -candidate.odds)[:PER_PLACE]
