"""The interface of a check whose findings depend on the rest of the document."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from zici.findings import Flag
from zici.inference.models import ModelSet
from zici.prose.marks import HIDDEN
from zici.prose.sentences import Sentences


class Placed(NamedTuple):
    """A flag on one use of a sentence."""

    origin: int
    #: Masked. The flag's offsets leave its hidden characters out.
    sentence: str
    flag: Flag


def visible_offset(sentence: str, at: int) -> int:
    return at - sentence.count(HIDDEN, 0, at)


class DocumentCheck(ABC):
    """One instance follows one document. It is told only what changes, so an edit costs little."""

    def __init__(self, models: ModelSet, words: frozenset[str]) -> None:
        """`words` is the user's list."""
        self.models, self.words = models, words

    @abstractmethod
    def count(self, sentence: str, change: int, uses: int) -> None:
        """A masked sentence now has `uses` uses, which is `change` more than before."""

    @abstractmethod
    def flags(self, prose: str, sentences: Sentences) -> Iterable[Placed]:
        """`prose` is the whole masked text, all of whose sentences have been counted."""


def at_every_use(flags: dict[str, list[Flag]], sentences: Sentences) -> list[Placed]:
    uses = sentences.among({sentence for sentence, own in flags.items() if own})
    return [Placed(origin, sentence, flag) for origin, sentence in uses for flag in flags[sentence]]
