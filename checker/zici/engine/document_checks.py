"""Keep the checks of a whole document up to date with its sentences."""

from zici.engine.checks import class_of
from zici.inference.models import ModelSet
from zici.pipeline.document import DocumentCheck, Placed
from zici.prose.sentences import Sentences
from zici.rules import CHECKS
from zici.settings import Settings


class DocumentChecks:
    """They read only the sentences with Han characters."""

    def __init__(self, models: ModelSet, settings: Settings) -> None:
        self._models, self._words = models, settings.words
        self._entries = [
            entry
            for entry in CHECKS
            if entry.whole_document and settings.profile in entry.profiles
            if any(settings.rules.get(rule.name, True) for rule in entry.rules)
        ]
        self._checks: list[DocumentCheck] = []
        self._counted: dict[str, int] = {}

    def is_like(self, other: DocumentChecks) -> bool:
        same_words = self._words is other._words or self._words == other._words
        return same_words and (self._models.files, self._entries) == (
            other._models.files,
            other._entries,
        )

    def outdated(self, sentences: Sentences) -> dict[str, int]:
        """The sentences whose uses have changed since they were last counted, with their uses."""
        uses = sentences.chinese_uses()
        changed = {sentence for sentence, _ in uses.items() ^ self._counted.items()}
        return {sentence: uses[sentence] for sentence in sorted(changed)}

    def count(self, sentence: str, uses: int) -> None:
        if not self._checks:
            self._checks = [class_of(entry)(self._models, self._words) for entry in self._entries]
        change = uses - self._counted.pop(sentence, 0)
        if uses:
            self._counted[sentence] = uses
        for check in self._checks:
            check.count(sentence, change, uses)

    def flags(self, prose: str, sentences: Sentences) -> list[Placed]:
        return [placed for check in self._checks for placed in check.flags(prose, sentences)]
