"""Wrong, redundant, missing and misordered Chinese words."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import NamedTuple

from zici.chinese.analysis import Analysis
from zici.chinese.grammar.candidates import LEAST_PROBABILITY, Candidate, SpanProposer
from zici.chinese.grammar.fix_candidates import WORD_KINDS
from zici.chinese.grammar.fixes import FixRanker
from zici.chinese.grammar.points import point_of
from zici.chinese.grammar.repeats import doubled
from zici.chinese.grammar.spans import Kind
from zici.chinese.models import margin
from zici.chinese.script import simplified
from zici.chinese.sentence import Sentence
from zici.findings import Flag, Reason, distance
from zici.inference.models import ModelSet
from zici.pipeline.check import LearnedCheck
from zici.pipeline.options import Options
from zici.pipeline.stages import MOST_FIXES, Choice, Proposals, Scored, runners_up

#: For each kind, its rule and its reason.
RULES = {
    Kind.S: ("zh-wording", "wrong-word"),
    Kind.R: ("zh-redundant", "redundant"),
    Kind.M: ("zh-missing", "missing"),
    Kind.W: ("zh-order", "order"),
}
#: The ranker seldom multiplies the taggers' odds by more than this, so less likely spans are spared
#: the cost of their fixes.
RANKER_RANGE = 4
#: A further fix must have this share of the best one's probability. Several words may be right, but
#: seldom several orders.
RUNNER_UP, RUNNER_UP_ORDER = 0.05, 0.5


class Subject(NamedTuple):
    sentence: Sentence
    options: Options


class GrammarCheck(LearnedCheck[Subject, Candidate]):
    LANGUAGE = "chinese"
    RANKERS = MappingProxyType({"bundled": "grammar-ranker", "full": "grammar-reranker"})

    def __init__(self, models: ModelSet, rerank_fixes: bool = True) -> None:
        """Choosing thresholds needs only the spans, and can do with rough fixes."""
        super().__init__(models)
        self._proposer, self._rerank_fixes = SpanProposer(models), rerank_fixes

    def margin(self, options: Options) -> int:
        return margin(options)

    def prepare(self, text: str, options: Options) -> Subject:
        return Subject(self._proposer.chinese.sentence(text, options), options)

    def propose(self, subject: Subject) -> Proposals[Candidate]:
        sentence, options = subject
        threshold = self.threshold(options)
        least = max(threshold / (threshold + RANKER_RANGE * (1 - threshold)), LEAST_PROBABILITY)
        # The shared task counts a correct unit with any finding as a false positive, but rewards
        # more guesses in a wrong one. So there the sentence as a whole has a threshold too.
        least_total = options.threshold(self.thresholds["sentence"])
        return self._proposer.propose(sentence, least, least_total)

    def collide(self, subject: Subject, chosen: Candidate, other: Candidate) -> bool:
        if distance((chosen.start, chosen.end), (other.start, other.end)) <= margin(
            subject.options
        ):
            return True
        return self._proposer.mends_too(subject.sentence, chosen, other.span)

    def _fixes(self, analysis: Analysis, candidate: Candidate) -> list[Scored[str]]:
        """Only a span that will be shown has all its fixes weighed."""
        if not (self._rerank_fixes and candidate.span.kind in WORD_KINDS):
            return candidate.fixes
        encoder = self.models.encoder("chinese")
        return self.models.files.shared(FixRanker)(analysis, candidate.span, encoder).scored

    def flags(self, subject: Subject, choices: list[Choice[Candidate]]) -> Iterator[Flag]:
        sentence = subject.sentence
        analysis = self._proposer.chinese.analyse(sentence.simplified)
        for choice in choices:
            span, start, end, _ = choice.best.candidate
            fixes = self._fixes(analysis, choice.best.candidate)
            written, (rule, kind) = sentence.written[start:end], RULES[span.kind]
            share = RUNNER_UP_ORDER if span.kind == Kind.W else RUNNER_UP
            edits = dict.fromkeys(
                sentence.rewriting(start, end, new) for new in runners_up(fixes, share)
            )
            offered = [edit for edit in edits if edit.text != written][:MOST_FIXES]
            if doubled(analysis.written, span):
                kind = "doubled"
            elif offered:
                new = simplified(offered[0].text)
                kind = point_of(sentence.simplified, start, end, new) or kind
            reason = Reason(kind, written, offered[0].text if offered else "")
            yield Flag(
                start,
                end,
                rule,
                reason,
                choice.best.probability,
                tuple((edit,) for edit in offered),
            )
