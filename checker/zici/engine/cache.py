"""The flags of each sentence of one text, so that an edit costs only its own sentences."""

from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter

from zici.engine.checks import flags_of, languages_of
from zici.findings import Flag
from zici.inference.models import ModelSet
from zici.pipeline.options import Options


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
        self.add({sentence: flags_of(sentence, self._models, self._options)})
        self.languages |= languages_of(sentence, self._options.profile)

    def add(self, flags: Mapping[str, list[Flag]]) -> None:
        """Take flags that were found with the current settings."""
        self._fresh.update(flags)
        for sentence in flags:
            self._stale.pop(sentence, None)

    def among(self, sentences: Iterable[str]) -> dict[str, list[Flag]]:
        """The flags of those that have been checked."""
        return {sentence: self._fresh[sentence] for sentence in sentences if sentence in self}

    def flagged(self) -> Iterator[tuple[str, list[Flag]]]:
        """The sentences that have any flags, with those."""
        for flags in (self._stale, self._fresh):
            yield from filter(itemgetter(1), flags.items())
