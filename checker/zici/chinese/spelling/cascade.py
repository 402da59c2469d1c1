"""From many cheap candidates to a few with all their features. Each step costs more."""

from collections import Counter
from collections.abc import Container

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.models import ChineseModels
from zici.chinese.spelling.candidates import Candidate, Proposer
from zici.chinese.spelling.encoder_features import encoder_features
from zici.chinese.spelling.features import (
    first_pass_features,
    lead,
    rescoring_features,
    word_features,
)
from zici.inference.encoders.encoder import Encoder
from zici.pipeline.features import Features
from zici.pipeline.ranker import Ranker
from zici.pipeline.stages import NO_PROPOSALS, Proposals, score

#: A place is rescored if the pruner gives its best candidate this probability. With the encoder,
#: which can be sure of more, it needs less.
LEAST_BEST, LEAST_BEST_FOR_ENCODER = 0.02, 0.008
#: Runners-up are rescored too, so that a writer has a choice of fixes.
LEAST_RUNNER_UP, MOST_PER_PLACE = 0.001, 4
#: The encoder reads a place if the bundled ranker gives a candidate there this probability.
LEAST_FOR_ENCODER = 0.015
#: So many of the encoder's own candidates join the others at each place.
FROM_ENCODER = 2

#: The offsets in the sentence at which to look. None is everywhere.
Within = Container[int] | None


class Cascade:
    def __init__(self, models: ChineseModels) -> None:
        self.models = models
        self._proposer = Proposer(models.vocabulary, models.confusions, models.lexicon)

    def _first_pass(self, analysis: Analysis, candidates: list[Candidate]) -> Features:
        return first_pass_features(analysis, candidates, self.models.counts.ngrams)

    def _completed(
        self, analysis: Analysis, candidates: list[Candidate], first: Features
    ) -> Features:
        words = Features.of_rows([word_features(analysis, c, self.models) for c in candidates])
        return Features.joined(rescoring_features(analysis, candidates, self.models), first, words)

    def everything(self, analysis: Analysis) -> Proposals[Candidate]:
        """For the pruner: all candidates, with the features of the first pass."""
        if not (candidates := self._proposer(analysis)):
            return NO_PROPOSALS
        return Proposals(candidates, self._first_pass(analysis, candidates))

    def shortlist(
        self, analysis: Analysis, pruner: Ranker, within: Within = None, least: float = LEAST_BEST
    ) -> Proposals[Candidate]:
        """For the ranker: those that the pruner keeps, rescored."""
        everything = self.everything(analysis)
        kept_at: Counter[int] = Counter()
        rows = []
        for item in score(everything, pruner, LEAST_RUNNER_UP):
            at = item.candidate.at
            wanted = within is None or analysis.offsets[at] in within
            likely = kept_at[at] > 0 or item.probability >= least
            if wanted and likely and kept_at[at] < MOST_PER_PLACE:
                kept_at[at] += 1
                rows.append(item.row)
        if not rows:
            return NO_PROPOSALS
        candidates = [everything.candidates[row] for row in rows]
        first = everything.features.rows(rows)
        return Proposals(candidates, self._completed(analysis, candidates, first))

    def with_encoder(
        self,
        analysis: Analysis,
        pruner: Ranker,
        ranker: Ranker,
        encoder: Encoder,
        within: Within = None,
    ) -> Proposals[Candidate]:
        """For the reranker: the places that the ranker suspects, as the encoder sees them too."""
        shortlist = self.shortlist(analysis, pruner, within, LEAST_BEST_FOR_ENCODER)
        likely = [item.candidate for item in score(shortlist, ranker, LEAST_FOR_ENCODER)]
        places = {candidate.at for candidate in likely if len(candidate.ids) == 1}
        by_change = {
            (candidate.at, candidate.ids): candidate
            for candidate in shortlist.candidates
            if candidate in likely or (len(candidate.ids) == 1 and candidate.at in places)
        }
        for at in sorted(places):
            distribution = encoder.distribution(analysis.ids, at)
            for candidate in self._proposer.characters(analysis, at, distribution)[:FROM_ENCODER]:
                by_change.setdefault((at, candidate.ids), candidate)
        if not (candidates := list(by_change.values())):
            return NO_PROPOSALS
        bundled = self._completed(analysis, candidates, self._first_pass(analysis, candidates))
        confusions = self.models.confusions
        own = Features.of_rows(
            [encoder_features(analysis, c, encoder, confusions) for c in candidates]
        )
        both = own["encoder_odds"] + bundled["rescored_odds"] / np.float32(2)
        together = Features.of_columns({"joint_odds": both, "joint_lead": lead(candidates, both)})
        return Proposals(candidates, Features.joined(own, together, bundled))
