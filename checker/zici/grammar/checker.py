"""Wrong, redundant, missing and misordered words: from the judge's chances to flags."""

from functools import cache
from pathlib import Path

from zici.chinese.default import Investigator
from zici.chinese.sentence import Sentence
from zici.findings import Flag, Reason
from zici.grammar.finder import Finder
from zici.grammar.judge import JUDGES, LEAST_CHANCE, Judge, Suspect
from zici.grammar.repeats import doubled
from zici.grammar.spans import Kind
from zici.inference.encoders.encoder import Encoder
from zici.settings import Reach, Thresholds

#: For each kind, its code, its rule and its reason.
NAMES = {
    Kind.S: ("zh-selection", "zh-wording", "wrong-word"),
    Kind.R: ("zh-redundant", "zh-redundant", "redundant"),
    Kind.M: ("zh-missing", "zh-missing", "missing"),
    Kind.W: ("zh-order", "zh-order", "order"),
}
DOUBLED = "doubled"
#: The least confidence that is shown, without the encoder and with it. Chosen on the dev sets.
THRESHOLDS = Thresholds(0.75, 0.18, 0.13), Thresholds(0.75, 0.18, 0.15)
#: And the least that the taggers' chances in a sentence must add up to. The shared task counts a
#: correct unit with any finding as a false positive, but rewards more guesses in a wrong one.
LEAST_TOTALS = Thresholds(0, 0, 0.78), Thresholds(0, 0, 0.62)
#: The judge seldom multiplies the taggers' odds by more than this, so less likely spans are spared
#: the cost of their fixes.
JUDGE_RANGE = 4
MOST_FIXES = 3
#: A further fix must have this share of the best one's chance.
RUNNER_UP = 0.05

_judge = cache(Judge)


def spacing(reach: Reach) -> int:
    """Two flags this near may mend one error in two ways. The shared task's errors often touch."""
    return -1 if reach.profile == "cged" else 1


class Grammar:
    def __init__(self, models: Path, investigator: Investigator) -> None:
        self._models, self.finder = models, Finder(models, investigator)

    def check(self, sentence: Sentence, reach: Reach, encoder: Encoder | None) -> list[Flag]:
        threshold = reach.threshold(THRESHOLDS[bool(encoder)])
        least = max(threshold / (threshold + JUDGE_RANGE * (1 - threshold)), LEAST_CHANCE)
        # A writer's choice of word is never sure enough for the default.
        kinds = [kind for kind in Kind if kind != Kind.S or reach.profile != "default"]
        total = reach.threshold(LEAST_TOTALS[bool(encoder)])
        suspects = self.finder.suspects(sentence, encoder, least, kinds, total)
        if not suspects:
            return []
        chances = _judge(self._models, JUDGES[bool(encoder)])(suspects)
        taken: list[tuple[Suspect, Flag]] = []
        for chance, suspect in sorted(zip(chances, suspects, strict=True), key=lambda p: -p[0]):
            if chance < threshold:
                break
            flag = self._flag(sentence, suspect, chance)
            if not any(flag.near(other, spacing(reach)) for _, other in taken) and not any(
                self.finder.mends_too(sentence, other, suspect.span) for other, _ in taken
            ):
                taken.append((suspect, flag))
        return [flag for _, flag in taken]

    def _flag(self, sentence: Sentence, suspect: Suspect, confidence: float) -> Flag:
        span, fixes, _ = suspect
        reading = self.finder.read(sentence.simplified)
        start, end = reading.offsets.item(span.start), reading.offsets.item(span.end)
        written, (code, rule, kind) = sentence.written[start:end], NAMES[span.kind]
        likely = (fix.text for fix in fixes if fix.chance >= RUNNER_UP * fixes[0].chance)
        edits = dict.fromkeys(sentence.rewriting(start, end, text) for text in likely)
        offered = tuple((edit,) for edit in edits if edit.text != written)[:MOST_FIXES]
        meant = offered[0][0].text if offered else ""
        reason = Reason(DOUBLED if doubled(reading.written, span) else kind, written, meant)
        return Flag(start, end, code, rule, reason, confidence, offered)
