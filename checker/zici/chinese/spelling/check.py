"""Chinese typos: the paper's strategy two, with a ranker in place of its thresholds."""

from collections.abc import Iterator
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from zici.chinese.analysis import Analysis
from zici.chinese.confusions import Kind
from zici.chinese.models import margin
from zici.chinese.registers import surely_mandarin
from zici.chinese.repeats import across_words
from zici.chinese.sentence import SURE, Changes, Sentence, changed
from zici.chinese.spelling.candidates import Operation
from zici.chinese.spelling.cascade import Cascade
from zici.chinese.spelling.flags import keystroke_flag, word_flags
from zici.chinese.spelling.words import RUNNER_UP, Respelling, together
from zici.findings import Flag
from zici.inference.models import ModelSet
from zici.pipeline.check import LearnedCheck
from zici.pipeline.options import Options, scaled_odds
from zici.pipeline.ranker import Ranker
from zici.pipeline.stages import Choice, Proposals, Scored

#: One slip clouds the scores this far on each side, so those places get another pass once it is
#: mended. That finds a second slip, and clears the innocent neighbours.
NEAR, MOST_PASSES = 4, 4
#: A typo with this share of the threshold's odds is kept, since the document may speak for it.
TENTATIVE = 1 / 3
#: The gate knows only the likelier typos, so a lower threshold goes without it.
LEAST_GATED = 0.35


class Pass(NamedTuple):
    sentence: Sentence
    threshold: float
    #: The changes of the earlier passes.
    made: Changes
    #: The offsets that the earlier passes have settled.
    taken: frozenset[int] = frozenset()
    within: frozenset[int] | None = None
    number: int = 1


def _near(choices: list[Choice[Respelling]], most: int) -> frozenset[int]:
    return frozenset(at for choice in choices for at in choice.best.candidate.around(most))


class SpellingCheck(LearnedCheck[Pass, Respelling]):
    LANGUAGE = "chinese"
    RANKERS = MappingProxyType({"bundled": "chinese-ranker", "full": "chinese-reranker"})

    def __init__(self, models: ModelSet) -> None:
        super().__init__(models)
        self.cascade = models.files.shared(Cascade)
        self.pruner = models.files.shared(Ranker.load, self.RANKERS["bundled"], "pruner")
        self._bundled = models.files.shared(Ranker.load, self.RANKERS["bundled"])

    def margin(self, options: Options) -> int:
        return margin(options)

    def prepare(self, text: str, options: Options) -> Pass:
        return Pass(self.cascade.models.sentence(text, options), self.threshold(options), {})

    def least(self, subject: Pass, options: Options) -> float:
        return scaled_odds(subject.threshold, TENTATIVE if subject.number == 1 else 1)

    def propose(self, subject: Pass) -> Proposals[Respelling]:
        text, chinese = subject.sentence.simplified, self.cascade.models
        if subject.made:
            analysis = Analysis(changed(text, subject.made), chinese.language_model)
        else:
            analysis = chinese.analyse(text)  # which the grammar check reuses
        if encoder := self.models.encoder("chinese"):
            found = self.cascade.with_encoder(
                analysis, self.pruner, self._bundled, encoder, subject.within
            )
        else:
            gated = subject.threshold >= LEAST_GATED
            found = self.cascade.shortlist(analysis, self.pruner, subject.within, gated=gated)
        respellings = [
            Respelling(
                c.changes(analysis, chinese.vocabulary), Kind(c.kind), Operation(c.operation)
            )
            for c in found.candidates
        ]
        return Proposals(respellings, found.features)

    def admits(self, subject: Pass, scored: Scored[Respelling]) -> bool:
        changes, _, operation = scored.candidate
        if scored.probability < RUNNER_UP * subject.threshold or not subject.taken.isdisjoint(
            changes
        ):
            return False
        sure = scored.probability >= SURE
        if not sure and self._may_be_meant(subject.sentence.simplified, scored.candidate):
            return False
        if operation == Operation.REPLACE:
            return subject.sentence.allows(changes, scored.probability)
        return subject.sentence.in_mandarin(min(changes), sure)

    def _may_be_meant(self, text: str, candidate: Respelling) -> bool:
        """Another spelling of a foreign name, or a doubled character where two words meet."""
        start, end = min(candidate.changes), max(candidate.changes) + 1
        chinese = self.cascade.models
        if candidate.operation == Operation.DELETE:
            doubled = text.endswith(text[start:end], 0, start)
            return doubled and across_words(text, start, end, chinese.lexicon)
        return chinese.counts.names.respells_foreign_name(text, start, candidate.changes[start])

    def collide(self, subject: Pass, chosen: Respelling, other: Respelling) -> bool:
        return any(at in chosen.around(NEAR) for at in other.changes)

    def revise(self, subject: Pass, chosen: list[Choice[Respelling]]) -> Pass | None:
        """Only sure replacements are made, so the offsets hold."""
        sure = [
            choice
            for choice in chosen
            if choice.best.candidate.operation == Operation.REPLACE
            and choice.best.probability >= subject.threshold
        ]
        if not sure or subject.number == MOST_PASSES:
            return None
        others = [choice for choice in chosen if choice not in sure]
        taken = subject.taken | _near(sure, 0) | _near(others, NEAR)
        made, within = subject.made | together(sure), _near(sure, NEAR) - taken
        return Pass(subject.sentence, subject.threshold, made, taken, within, subject.number + 1)

    def flags(self, subject: Pass, choices: list[Choice[Respelling]]) -> Iterator[Flag]:
        sentence, chinese = subject.sentence, self.cascade.models
        replaced = [c for c in choices if c.best.candidate.operation == Operation.REPLACE]
        words = list(word_flags(sentence, replaced, chinese.lexicon))
        keystrokes = [keystroke_flag(sentence, c) for c in choices if c not in replaced]
        foreign = not surely_mandarin(sentence.written, sentence.simplified)
        for flag in words + [k for k in keystrokes if not any(k.near(w, -1) for w in words)]:
            at = flag.fixes[0][0].start
            may_be_meant = foreign or chinese.counts.names.in_foreign_name(sentence.simplified, at)
            yield replace(flag, may_be_meant=may_be_meant, threshold=subject.threshold)
