"""The default strategy: the paper's second, with fitted thresholds and a ranker at the end."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from zici.chinese.candidates import Candidate, Proposer, Reading
from zici.chinese.confusions import Confusions, Kind
from zici.chinese.evidence import Counts, quick_evidence, rescore, word_evidence
from zici.chinese.language_model import LanguageModel
from zici.runtime import Floats, Ranker

#: Rescoring is the costly step. It sees the candidates that the gate gives at least this chance,
#: and their runners-up, so that a writer has a choice of fixes.
GATE, RUNNER_UP = 0.02, 0.001
RESCORED_PER_PLACE = 4


class Suggestion(NamedTuple):
    """New characters by their offset in the sentence, and the chance that they are right."""

    changes: dict[int, str]
    probability: float
    kind: Kind


class Investigator:
    """Gathers the evidence that the ranker decides on."""

    def __init__(self, model: LanguageModel, counts: Counts, confusions: Confusions) -> None:
        self.model, self.counts, self.confusions = model, counts, confusions
        self._propose = Proposer(model.vocabulary, confusions, counts.lexicon)

    def intended(self, candidate: Candidate) -> str:
        return "".join(self.model.vocabulary.symbols[i] for i in candidate.ids)

    def quick(self, reading: Reading) -> tuple[list[Candidate], Floats]:
        if candidates := self._propose(reading):
            return candidates, quick_evidence(reading, candidates, self.counts)
        return [], np.empty((0, 0), dtype=np.float32)

    def full(self, reading: Reading, gate: Ranker) -> tuple[list[Candidate], Floats]:
        """The candidates that pass the gate, with all of their evidence."""
        candidates, quick = self.quick(reading)
        chances = gate(quick).tolist() if candidates else []
        taken: Counter[int] = Counter()
        kept = []
        for number in sorted(range(len(chances)), key=chances.__getitem__, reverse=True):
            at = candidates[number].at
            if chances[number] >= (RUNNER_UP if taken[at] else GATE):
                taken[at] += 1
                if taken[at] <= RESCORED_PER_PLACE:
                    kept.append(number)
        if not kept:
            return [], quick[:0]
        candidates = [candidates[number] for number in kept]
        words = [
            word_evidence(reading, c.at, self.intended(c), self.counts, self.confusions)
            for c in candidates
        ]
        columns = [rescore(reading, candidates, self.model), quick[kept], np.array(words)]
        return candidates, np.column_stack(columns).astype(np.float32)


class DefaultStrategy:
    def __init__(self, investigator: Investigator, gate: Ranker, ranker: Ranker) -> None:
        self._investigator, self._gate, self._ranker = investigator, gate, ranker

    def suggestions(self, text: str) -> list[Suggestion]:
        """Every change that was worth rescoring, likeliest first."""
        reading = Reading.of(text, self._investigator.model)
        candidates, evidence = self._investigator.full(reading, self._gate)
        if not candidates:
            return []
        found = []
        for candidate, probability in zip(candidates, self._ranker(evidence).tolist(), strict=True):
            offsets = reading.offsets[candidate.at :].tolist()
            changes = dict(zip(offsets, self._investigator.intended(candidate), strict=False))
            found.append(Suggestion(changes, probability, Kind(candidate.kind)))
        return sorted(found, key=lambda suggestion: -suggestion.probability)
