"""The Chinese checker: from a strategy's verdicts on characters to flags on words."""

from pathlib import Path

from zici.archives import read_archive
from zici.chinese import clauses, script
from zici.chinese.confusions import Confusions, Kind, Likeness, Slips
from zici.chinese.default import DefaultStrategy, Investigator, Suggestion
from zici.chinese.evidence import Counts
from zici.chinese.language_model import LanguageModel
from zici.chinese.paper import STRATEGIES
from zici.findings import Edit, Flag, edited
from zici.runtime import Ranker

CODE = "zh-selection"
#: The least confidence that is shown, chosen on the dev sets.
THRESHOLDS = {"default": 0.5, "thorough": 0.25}
MOST_FIXES = 3
#: A less likely fix is usually not even a word.
LEAST_FIX = 0.01
_REASONS = dict.fromkeys(Kind, ", which sounds the same") | {
    Kind.FUZZY_SOUND: ", which sounds similar",
    Kind.NEAR_SOUND: ", which sounds similar",
    Kind.SHAPE: ", which looks similar",
    Kind.SEEN: ", which writers confuse with it",
}


def _changed(text: str, changes: dict[int, str]) -> str:
    return "".join([changes.get(at, character) for at, character in enumerate(text)])


class _Sentence:
    """A sentence as written, and in the Simplified form that the models read."""

    def __init__(self, written: str, traditional: bool) -> None:
        self.written = written
        self.simplified = script.simplified(written)
        own = script.leaning(written)
        self._traditional = own > 0 if own else traditional

    def fix(self, changes: dict[int, str]) -> tuple[Edit, ...]:
        """The edits that make these changes, in the writer's script."""
        text = _changed(self.simplified, changes)
        text = script.traditional(text) if self._traditional else text
        return tuple(
            Edit(at, at + 1, text[at]) for at in sorted(changes) if text[at] != self.written[at]
        )


class ChineseChecker:
    def __init__(self, models: Path) -> None:
        archive = read_archive(models, "chinese-ranker")
        self.model, counts = LanguageModel(models), Counts(models)
        self.confusions = Confusions(
            self.model.vocabulary, Likeness(**archive["likeness"]), Slips(**archive["slips"])
        )
        self._lexicon = counts.lexicon
        self.strategy = DefaultStrategy(
            Investigator(self.model, counts, self.confusions),
            Ranker(archive["gate"]),
            Ranker(archive["ranker"]),
        )

    def check(self, text: str, profile: str, traditional: bool) -> list[Flag]:
        sentence = _Sentence(text, traditional)
        if profile in STRATEGIES:
            return self._published(sentence, profile)
        return self._default(sentence, THRESHOLDS[profile])

    def _published(self, sentence: _Sentence, profile: str) -> list[Flag]:
        found = clauses.errors(sentence.simplified, profile, self.model, self.confusions)
        return [
            Flag(
                at,
                at + 1,
                CODE,
                f"“{sentence.written[at]}” is improbable here.",
                1 - probability,
                tuple(filter(None, (sentence.fix({at: new}) for new in replacements))),
            )
            for at, probability, replacements in found
        ]

    def _default(self, sentence: _Sentence, threshold: float) -> list[Flag]:
        found = self.strategy.suggestions(sentence.simplified)
        suggestions = [s for s in found if s.probability >= LEAST_FIX]
        flags: list[Flag] = []
        for best in suggestions:
            if best.probability < threshold:
                break
            start, end = self._word(sentence.simplified, best)
            if all(end <= f.start or f.end <= start for f in flags) and sentence.fix(best.changes):
                inside = [s for s in suggestions if start <= min(s.changes) <= max(s.changes) < end]
                fixes = dict.fromkeys(filter(None, (sentence.fix(s.changes) for s in inside)))
                written = sentence.written[start:end]
                meant = edited(sentence.written, next(iter(fixes)), start, end)
                message = f"“{written}” may be a slip for “{meant}”{_REASONS[best.kind]}."
                flags.append(
                    Flag(start, end, CODE, message, best.probability, tuple(fixes)[:MOST_FIXES])
                )
        return flags

    def _word(self, text: str, suggestion: Suggestion) -> tuple[int, int]:
        """The span of the word that the writer meant."""
        corrected = _changed(text, suggestion.changes)
        words = [self._lexicon.word_at(corrected, at) for at in suggestion.changes]
        return words[0].start, words[-1].end
