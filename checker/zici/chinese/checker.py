"""The Chinese checker: from a strategy's verdicts on characters to flags on words."""

from functools import cached_property
from pathlib import Path

from zici.archives import read_archive
from zici.chinese import clauses, script
from zici.chinese.confusions import Confusions, Kind, Likeness, Slips
from zici.chinese.corrections import Changes, changed, corrections
from zici.chinese.default import DefaultStrategy, Investigator
from zici.chinese.evidence import PARTICLES, Counts
from zici.chinese.language_model import LanguageModel
from zici.chinese.paper import STRATEGIES
from zici.chinese.registers import left_alone
from zici.chinese.second_opinion import SecondOpinion
from zici.chinese.variants import only_respells
from zici.findings import Edit, Flag, Reason, edited
from zici.opinion.encoder import Encoder
from zici.runtime import Ranker
from zici.settings import Reach

CODE, PARTICLE_RULE = "zh-selection", "zh-de"
#: The least confidence that is shown, by default and in `thorough`. Chosen on the dev sets.
THRESHOLDS = {"bundled": (0.4, 0.2), "full": (0.5, 0.2)}
MOST_FIXES = 3
_REASONS = dict.fromkeys(Kind, "similar-sound") | {
    Kind.SAME_TONE: "same-sound",
    Kind.OTHER_READING: "same-sound",
    Kind.SHAPE: "similar-shape",
    Kind.SEEN: "often-confused",
    Kind.UNLIKE: "fits-better",
}


class _Sentence:
    """A sentence as written, and in the Simplified form that the models read."""

    def __init__(self, written: str, traditional: bool) -> None:
        self.written = written
        self.simplified = script.simplified(written)
        own = script.leaning(written)
        self._traditional = own > 0 if own else traditional

    def fix(self, changes: Changes) -> tuple[Edit, ...]:
        """The edits that make these changes, in the writer's script."""
        text = changed(self.simplified, changes)
        text = script.traditional(text) if self._traditional else text
        return tuple(
            Edit(at, at + 1, text[at]) for at in sorted(changes) if text[at] != self.written[at]
        )

    @cached_property
    def _left_alone(self) -> list[range]:
        return list(left_alone(self.written, self.simplified))

    def in_mandarin(self, at: int) -> bool:
        return not any(at in stretch for stretch in self._left_alone)

    def allows(self, changes: Changes) -> bool:
        """Whether the changes mend a slip, and not just the language, script or spelling."""
        at, meant = min(changes), changed(self.simplified, changes)
        return (
            self.in_mandarin(at)
            and not only_respells(self.simplified, meant, at, self._traditional)
            and bool(self.fix(changes))
        )


class ChineseChecker:
    def __init__(self, models: Path) -> None:
        archive = read_archive(models, "chinese-ranker")
        self._models, self.model = models, LanguageModel(models)
        self.confusions = Confusions(
            self.model.vocabulary, Likeness(**archive["likeness"]), Slips(**archive["slips"])
        )
        self.strategy = DefaultStrategy(
            Investigator(self.model, Counts(models), self.confusions),
            Ranker(archive["gate"]),
            Ranker(archive["ranker"]),
        )

    @cached_property
    def _judge(self) -> Ranker:
        return Ranker(read_archive(self._models, "chinese-judge")["judge"])

    def check(
        self, text: str, reach: Reach, traditional: bool, encoder: Encoder | None = None
    ) -> list[Flag]:
        sentence = _Sentence(text, traditional)
        if reach.profile in STRATEGIES:
            return self._published(sentence, reach.profile)
        strategy = SecondOpinion(self.strategy, encoder, self._judge) if encoder else self.strategy
        threshold = reach.threshold(*THRESHOLDS["full" if encoder else "bundled"])
        flags = []
        for start, end, weakest, changes in corrections(
            sentence.simplified, strategy, threshold, sentence.allows
        ):
            fixes = tuple(dict.fromkeys(filter(None, map(sentence.fix, changes))))[:MOST_FIXES]
            if fixes:
                meant = edited(text, fixes[0], start, end)
                particle = all({text[e.start], e.text} <= set(PARTICLES) for e in fixes[0])
                kind = f"de-{fixes[0][0].text}" if particle else _REASONS[weakest.kind]
                reason = Reason(kind, text[start:end], meant)
                rule = PARTICLE_RULE if particle else CODE
                flags.append(Flag(start, end, CODE, rule, reason, weakest.probability, fixes))
        return flags

    def _published(self, sentence: _Sentence, profile: str) -> list[Flag]:
        found = clauses.errors(sentence.simplified, profile, self.model, self.confusions)
        return [
            Flag(
                at,
                at + 1,
                CODE,
                CODE,
                Reason("improbable", sentence.written[at], "".join(replacements[:1])),
                1 - probability,
                tuple(filter(None, (sentence.fix({at: new}) for new in replacements))),
            )
            for at, probability, replacements in found
            if sentence.in_mandarin(at)
        ]
