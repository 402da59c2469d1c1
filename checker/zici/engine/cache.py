"""The flags of each sentence of one text, so that an edit costs only its own sentences."""

from collections.abc import Iterator
from operator import itemgetter

from zici.engine.checks import flags_of, languages_of
from zici.findings import Flag
from zici.inference.models import ModelSet
from zici.pipeline.options import Options
from zici.prose.marks import HIDDEN


class SentenceCache:
    def __init__(self, models: ModelSet) -> None:
        self._models, self._options = models, Options()
        self._fresh: dict[str, list[Flag]] = {}
        #: Flags from other settings, which stand in until their sentences are checked again.
        self._stale: dict[str, list[Flag]] = {}
        #: The languages that have been met, of those that have an encoder.
        self.languages: frozenset[str] = frozenset()

    def start(self, sentences: set[str], models: ModelSet, options: Options) -> None:
        """Forget all but these sentences, which are now to be checked with these settings."""
        if (models, options) != (self._models, self._options):
            self._stale, self._fresh = self._stale | self._fresh, {}
            self._models, self._options = models, options
        for flags in (self._fresh, self._stale):
            for sentence in set(flags) - sentences:
                del flags[sentence]

    def __len__(self) -> int:
        return len(self._fresh)

    def __contains__(self, sentence: str) -> bool:
        return sentence in self._fresh

    def missing(self, sentences: set[str]) -> set[str]:
        return sentences.difference(self._fresh)

    def check(self, sentence: str) -> None:
        self._fresh[sentence] = flags_of(sentence.replace(HIDDEN, ""), self._models, self._options)
        self._stale.pop(sentence, None)
        self.languages |= languages_of(sentence, self._options.profile)

    def flagged(self) -> Iterator[tuple[str, list[Flag]]]:
        """The sentences that have any flags, with those."""
        for flags in (self._stale, self._fresh):
            yield from filter(itemgetter(1), flags.items())
