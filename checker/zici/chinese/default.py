"""The default strategy: the paper's second, with fitted thresholds and a ranker at the end."""

from collections import Counter
from collections.abc import Container
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from zici.chinese.candidates import Candidate, Proposer, Reading
from zici.chinese.confusions import Confusions, Kind
from zici.chinese.evidence import Counts, quick_evidence, rescore, word_evidence
from zici.chinese.language_model import LanguageModel
from zici.inference.runtime import Floats, Ranker

#: Rescoring is the costly step. It sees the candidates that the gate gives at least this chance,
#: and their runners-up, so that a writer has a choice of fixes.
GATE, RUNNER_UP = 0.02, 0.001
RESCORED_PER_PLACE = 4

Weighed = tuple[list[Candidate], Floats]
NOTHING: Weighed = [], np.empty((0, 0), dtype=np.float32)


class Suggestion(NamedTuple):
    """New characters by their offset in the sentence, and the chance that they are right."""

    changes: dict[int, str]
    probability: float
    kind: Kind


class Investigator:
    """Gathers the evidence that the rankers decide on."""

    def __init__(self, model: LanguageModel, counts: Counts, confusions: Confusions) -> None:
        self.model, self.counts, self.confusions = model, counts, confusions
        self.propose = Proposer(model.vocabulary, confusions, counts.lexicon)
        #: Spelling and grammar share one reading of a sentence.
        self.read = lru_cache(1)(partial(Reading.of, model=model))

    def intended(self, candidate: Candidate) -> str:
        return "".join(self.model.vocabulary.symbols[i] for i in candidate.ids)

    def quick(self, reading: Reading) -> Weighed:
        if candidates := self.propose(reading):
            return candidates, quick_evidence(reading, candidates, self.counts)
        return NOTHING

    def thorough(self, reading: Reading, candidates: list[Candidate], quick: Floats) -> Floats:
        words = [
            word_evidence(reading, c.at, self.intended(c), self.counts, self.confusions)
            for c in candidates
        ]
        columns = [rescore(reading, candidates, self.model), quick, np.array(words)]
        return np.column_stack(columns).astype(np.float32)

    def gated(
        self, reading: Reading, gate: Ranker, least: float, within: Container[int] | None = None
    ) -> Weighed:
        """The candidates that pass the gate, with all of their evidence."""
        candidates, quick = self.quick(reading)
        chances = gate(quick) if candidates else np.empty(0)
        taken: Counter[int] = Counter()
        kept = []
        for number in np.argsort(-chances)[: np.count_nonzero(chances >= RUNNER_UP)].tolist():
            at = candidates[number].at
            wanted = within is None or reading.offsets[at] in within
            if wanted and (taken[at] or chances[number] >= least):
                taken[at] += 1
                if taken[at] <= RESCORED_PER_PLACE:
                    kept.append(number)
        if not kept:
            return NOTHING
        candidates = [candidates[number] for number in kept]
        return candidates, self.thorough(reading, candidates, quick[kept])


class DefaultStrategy:
    def __init__(self, investigator: Investigator, gate: Ranker, ranker: Ranker) -> None:
        self.investigator, self.gate, self.ranker = investigator, gate, ranker

    def weigh(self, reading: Reading, within: Container[int] | None = None) -> Weighed:
        """The candidates at the offsets `within`, or everywhere, and their evidence."""
        return self.investigator.gated(reading, self.gate, GATE, within)

    def suggestions(self, text: str, within: Container[int] | None = None) -> list[Suggestion]:
        """Every change that was worth weighing, likeliest first."""
        reading = self.investigator.read(text)
        candidates, evidence = self.weigh(reading, within)
        if not candidates:
            return []
        found = []
        for candidate, probability in zip(candidates, self.ranker(evidence).tolist(), strict=True):
            offsets = reading.offsets[candidate.at :].tolist()
            changes = dict(zip(offsets, self.investigator.intended(candidate), strict=False))
            found.append(Suggestion(changes, probability, Kind(candidate.kind)))
        return sorted(found, key=lambda suggestion: -suggestion.probability)
