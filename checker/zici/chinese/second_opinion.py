"""The default strategy with BERT, which reads around the places that the Bi-LSTM suspects."""

from collections.abc import Container

import numpy as np

from zici.chinese.candidates import Candidate, Reading
from zici.chinese.default import NOTHING, DefaultStrategy, Weighed
from zici.chinese.evidence import lead, quick_evidence
from zici.chinese.vocabulary import Ids
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Floats, Ranker

#: A place is a suspect if the gate, and then the first ranker, give a candidate these chances.
GATE, SUSPECT = 0.008, 0.015
#: BERT's own best candidates join the Bi-LSTM's.
PROPOSED = 2


class SecondOpinion(DefaultStrategy):
    def __init__(self, first: DefaultStrategy, encoder: Encoder, judge: Ranker) -> None:
        super().__init__(first.investigator, first.gate, judge)
        self._first_ranker, self._encoder = first.ranker, encoder

    def _suspects(self, reading: Reading, within: Container[int] | None) -> list[Candidate]:
        candidates, evidence = self.investigator.gated(reading, self.gate, GATE, within)
        chances = self._first_ranker(evidence) if candidates else ()
        likely = [c for c, chance in zip(candidates, chances, strict=True) if chance >= SUSPECT]
        places = {c.at for c in likely if len(c.ids) == 1}
        return [c for c in candidates if c in likely or (len(c.ids) == 1 and c.at in places)]

    def weigh(self, reading: Reading, within: Container[int] | None = None) -> Weighed:
        found = {candidate[:2]: candidate for candidate in self._suspects(reading, within)}
        for at in sorted({at for at, ids in found if len(ids) == 1}):
            opinion = self._encoder.distribution(reading.ids, at)
            for candidate in self.investigator.propose.characters(reading, at, opinion)[:PROPOSED]:
                found.setdefault(candidate[:2], candidate)
        if not (candidates := list(found.values())):
            return NOTHING
        quick = quick_evidence(reading, candidates, self.investigator.counts)
        first = self.investigator.thorough(reading, candidates, quick)
        second = np.array([self._opinion(reading, c) for c in candidates], dtype=np.float32)
        # Both models' odds together, and how far that is ahead of the best rival nearby.
        both = (second[:, 0] + first[:, 1] / 2).astype(np.float32)
        return candidates, np.column_stack([second, both, lead(candidates, both), first])

    def _opinion(self, reading: Reading, candidate: Candidate) -> list[float]:
        """A word is changed a character at a time, and the gains add up to that of the whole."""
        ids: Ids = reading.ids.copy()
        gain = 0.0
        for at, new in reversed(list(enumerate(candidate.ids, candidate.at))):
            opinion: Floats = self._encoder.distribution(ids, at)
            gain += opinion[new] - opinion[ids[at]]
            ids[at] = new
        old = reading.ids[at]
        odds = opinion + self.investigator.confusions.priors(reading.written[at])
        odds[old] = opinion[old]
        return [
            gain + candidate.prior,
            gain,
            opinion[new],
            opinion[old],
            opinion.max(),
            -(np.exp(opinion) * opinion).sum(),
            odds[new] - odds.max(),
            odds[old] - odds.max(),
            int(np.count_nonzero(opinion > opinion[new])),
            self._encoder.lacks(old),
            self._encoder.lacks(new),
        ]
