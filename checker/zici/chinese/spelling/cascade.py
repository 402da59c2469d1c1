"""From many cheap candidates to a few with all their features. Each step costs more."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.models import ChineseModels
from zici.chinese.spelling.candidates import Candidate, Operation
from zici.chinese.spelling.dictionary import Dictionary
from zici.chinese.spelling.encoder_features import cleared_at_a_glance, encoder_features
from zici.chinese.spelling.first_pass import first_pass_features
from zici.chinese.spelling.gaps import GapModel
from zici.chinese.spelling.gate import Gate
from zici.chinese.spelling.keystrokes import Keystrokes
from zici.chinese.spelling.replacements import Replacements
from zici.chinese.spelling.rescoring import lead, rescoring_features
from zici.chinese.spelling.word_features import word_features
from zici.inference.encoders.encoder import Encoder
from zici.inference.models import ModelFiles
from zici.pipeline.features import Features
from zici.pipeline.ranker import Ranker
from zici.pipeline.stages import NO_PROPOSALS, Proposals, Scored, score

#: A place is rescored if the pruner gives its best candidate this probability. With the encoder,
#: which can be sure of more, it needs less.
LEAST_BEST, LEAST_BEST_FOR_ENCODER = 0.015, 0.005
#: Runners-up are rescored too, so that a writer has a choice of fixes.
LEAST_RUNNER_UP, MOST_PER_PLACE = 0.001, 4
#: The encoder reads a place if the bundled ranker gives a candidate there this probability. It says
#: less about a character too many, too few or out of order, so those need more.
LEAST_FOR_ENCODER, LEAST_KEYSTROKE_FOR_ENCODER = 0.025, 0.05
#: So many of the encoder's own candidates join the others at each place.
FROM_ENCODER = 2

#: The offsets in the sentence at which to look. None is everywhere.
Within = Collection[int] | None


def _place(candidate: Candidate) -> tuple[int, int]:
    """Candidates in one place are rescored together, so its runners-up cost little."""
    return candidate.at, candidate.width - len(candidate.ids)


class Cascade:
    def __init__(self, files: ModelFiles, models: ChineseModels | None = None) -> None:
        self.models = models = models or files.shared(ChineseModels)
        self._files = files
        self._dictionary = files.shared(Dictionary)
        self._replacements = Replacements(
            models.vocabulary, models.confusions, models.lexicon, self._dictionary
        )
        self._keystrokes = Keystrokes(
            files.shared(GapModel), models.confusions, models.counts.ngrams
        )

    def _first_pass(self, analysis: Analysis, candidates: list[Candidate]) -> Features:
        return first_pass_features(analysis, candidates, self.models, self._dictionary)

    def _completed(
        self, analysis: Analysis, candidates: list[Candidate], first: Features
    ) -> Features:
        rescored = rescoring_features(analysis, candidates, self.models.language_model)
        words = Features.of_rows([word_features(analysis, c, self.models) for c in candidates])
        return Features.joined(rescored, first, words)

    def everything(
        self, analysis: Analysis, within: Within = None, gated: bool = False
    ) -> Proposals[Candidate]:
        """For the pruner: all candidates, with the features of the first pass."""
        if within is not None:
            open_places = np.array([at in within for at in analysis.offsets.tolist()])
        elif gated:
            open_places = self._files.shared(Gate)(analysis)
        else:
            open_places = np.ones(len(analysis.ids), dtype=bool)
        if not open_places.any():
            return NO_PROPOSALS
        candidates = self._replacements(analysis, open_places & analysis.han)
        taken = {candidate.edit for candidate in candidates}
        candidates += [c for c in self._keystrokes(analysis, open_places) if c.edit not in taken]
        if not candidates:
            return NO_PROPOSALS
        return Proposals(candidates, self._first_pass(analysis, candidates))

    def shortlist(
        self,
        analysis: Analysis,
        pruner: Ranker,
        within: Within = None,
        least: float = LEAST_BEST,
        gated: bool = False,
    ) -> Proposals[Candidate]:
        """For the ranker: those that the pruner keeps, rescored."""
        everything = self.everything(analysis, within, gated)
        kept_at: Counter[tuple[int, int]] = Counter()
        rows = []
        for item in score(everything, pruner, LEAST_RUNNER_UP):
            place = _place(item.candidate)
            likely = kept_at[place] > 0 or item.probability >= least
            if likely and kept_at[place] < MOST_PER_PLACE:
                kept_at[place] += 1
                rows.append(item.row)
        if not rows:
            return NO_PROPOSALS
        candidates = [everything.candidates[row] for row in rows]
        first = everything.features.rows(rows)
        return Proposals(candidates, self._completed(analysis, candidates, first))

    def _for_encoder(
        self, analysis: Analysis, scored: list[Scored[Candidate]], encoder: Encoder
    ) -> list[Candidate]:
        """Those that are worth its reading. They come likeliest first."""
        likely, cleared = [], dict[int, bool]()
        for item in scored:
            candidate, probability = item.candidate, item.probability
            if candidate.operation != Operation.REPLACE:
                wanted = probability >= LEAST_KEYSTROKE_FOR_ENCODER
            elif len(candidate.ids) > 1:
                wanted = True
            else:
                if (at := candidate.at) not in cleared:
                    cleared[at] = cleared_at_a_glance(
                        analysis, at, probability, encoder, self.models.confusions
                    )
                wanted = not cleared[at]
            if wanted:
                likely.append(candidate)
        return likely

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
        likely = self._for_encoder(analysis, score(shortlist, ranker, LEAST_FOR_ENCODER), encoder)
        # One pass judges all the single characters for a place.
        read = {_place(candidate) for candidate in likely if len(candidate.ids) == 1}
        by_edit = {
            candidate.edit: candidate
            for candidate in shortlist.candidates
            if candidate in likely or (len(candidate.ids) == 1 and _place(candidate) in read)
        }
        for at in sorted(at for at, shortening in read if not shortening):
            distribution = encoder.distribution(analysis.ids, at)[None]
            own = self._replacements.characters(analysis, np.array([at]), distribution)
            for candidate in sorted(own, key=lambda candidate: -candidate.odds)[:FROM_ENCODER]:
                single = self._replacements.single(analysis, at, candidate.ids[0])
                by_edit.setdefault(single.edit, single)
        if not (candidates := list(by_edit.values())):
            return NO_PROPOSALS
        bundled = self._completed(analysis, candidates, self._first_pass(analysis, candidates))
        confusions = self.models.confusions
        seen = Features.of_rows(
            [encoder_features(analysis, c, encoder, confusions) for c in candidates]
        )
        both = seen["encoder_odds"] + bundled["rescored_odds"] / np.float32(2)
        together = Features.of_columns(
            {
                "bundled_probability": ranker(bundled),
                "joint_odds": both,
                "joint_lead": lead(candidates, both),
            }
        )
        return Proposals(candidates, Features.joined(seen, together, bundled))
