"""Wrong Chinese characters: the paper's strategy two, with a ranker in place of its thresholds."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import NamedTuple

from zici.chinese.analysis import Analysis
from zici.chinese.confusions import Kind
from zici.chinese.models import ChineseModels, margin
from zici.chinese.registers import surely_mandarin
from zici.chinese.sentence import Changes, Sentence, changed
from zici.chinese.spelling.cascade import Cascade
from zici.chinese.spelling.features import PARTICLES
from zici.chinese.spelling.words import RUNNER_UP, Respelling, together, wrong_words
from zici.findings import Flag, Reason, edited
from zici.inference.models import ModelFiles, ModelSet
from zici.pipeline.check import LearnedCheck
from zici.pipeline.options import Options
from zici.pipeline.ranker import Ranker
from zici.pipeline.stages import MOST_FIXES, Choice, Proposals, Scored

#: One slip clouds the scores this far on each side, so those places get another pass once it is
#: mended. That finds a second slip, and clears the innocent neighbours.
NEAR, MOST_PASSES = 4, 4
_REASONS = dict.fromkeys(Kind, "similar-sound") | {
    Kind.SAME_TONE: "same-sound",
    Kind.OTHER_READING: "same-sound",
    Kind.SHAPE: "similar-shape",
    Kind.SEEN: "often-confused",
    Kind.UNLIKE: "fits-better",
}


class Pass(NamedTuple):
    sentence: Sentence
    threshold: float
    #: The changes of the earlier passes.
    made: Changes
    within: set[int] | None = None
    number: int = 1


def _clouded(candidate: Respelling) -> range:
    return range(min(candidate.changes) - NEAR, max(candidate.changes) + NEAR + 1)


def load_cascade(files: ModelFiles) -> Cascade:
    return Cascade(files.shared(ChineseModels))


class SpellingCheck(LearnedCheck[Pass, Respelling]):
    RANKERS = MappingProxyType({"bundled": "chinese-ranker", "full": "chinese-reranker"})

    def __init__(self, models: ModelSet) -> None:
        super().__init__(models)
        self._cascade, self._chinese = (
            models.files.shared(load_cascade),
            models.files.shared(ChineseModels),
        )
        self._pruner = models.files.shared(Ranker.load, self.RANKERS["bundled"], "pruner")
        self._bundled = models.files.shared(Ranker.load, self.RANKERS["bundled"])

    def margin(self, options: Options) -> int:
        return margin(options)

    def prepare(self, text: str, options: Options) -> Pass:
        return Pass(self._chinese.sentence(text, options), self.threshold(options), {})

    def propose(self, subject: Pass) -> Proposals[Respelling]:
        text = subject.sentence.simplified
        if subject.made:
            analysis = Analysis.of(changed(text, subject.made), self._chinese.language_model)
        else:
            analysis = self._chinese.analyse(text)  # which the grammar check reuses
        if encoder := self.models.encoder("chinese"):
            found = self._cascade.with_encoder(
                analysis, self._pruner, self._bundled, encoder, subject.within
            )
        else:
            found = self._cascade.shortlist(analysis, self._pruner, subject.within)
        respellings = [
            Respelling(candidate.changes(analysis, self._chinese.vocabulary), Kind(candidate.kind))
            for candidate in found.candidates
        ]
        return Proposals(respellings, found.features)

    def admits(self, subject: Pass, scored: Scored[Respelling]) -> bool:
        changes = scored.candidate.changes
        return (
            scored.probability >= RUNNER_UP * subject.threshold
            and subject.made.keys().isdisjoint(changes)
            and subject.sentence.allows(changes, scored.probability)
        )

    def collide(self, subject: Pass, chosen: Respelling, other: Respelling) -> bool:
        return any(at in _clouded(chosen) for at in other.changes)

    def revise(self, subject: Pass, chosen: list[Choice[Respelling]]) -> Pass | None:
        if subject.number == MOST_PASSES:
            return None
        made = subject.made | together(chosen)
        within = {at for choice in chosen for at in _clouded(choice.best.candidate)} - made.keys()
        return subject._replace(made=made, within=within, number=subject.number + 1)

    def flags(self, subject: Pass, choices: list[Choice[Respelling]]) -> Iterator[Flag]:
        sentence, names = subject.sentence, self._chinese.counts.names
        text, simplified = sentence.written, sentence.simplified
        for start, end, weakest, changes in wrong_words(simplified, choices, self._chinese.lexicon):
            distinct = dict.fromkeys(map(sentence.fix, changes))
            if not (fixes := tuple(fix for fix in distinct if fix)[:MOST_FIXES]):
                continue
            best, first_edit = fixes[0], fixes[0][0]
            if all(text[edit.start] in PARTICLES and edit.text in PARTICLES for edit in best):
                rule, kind = "zh-de", f"de-{first_edit.text}"
            else:
                rule, kind = "zh-selection", _REASONS[weakest.candidate.kind]
            reason = Reason(kind, text[start:end], edited(text, best, start, end))
            in_name = names.in_foreign_name(simplified, first_edit.start)
            may_be_meant = in_name or not surely_mandarin(text, simplified)
            yield Flag(start, end, rule, reason, weakest.probability, fixes, may_be_meant)
