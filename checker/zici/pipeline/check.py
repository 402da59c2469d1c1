"""The interface of a check, and the loop that every learned check runs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import partial
from typing import ClassVar

from zici.findings import Flag
from zici.inference.models import ModelSet
from zici.pipeline.options import Options
from zici.pipeline.ranker import Ranker
from zici.pipeline.stages import Choice, Proposals, Scored, score, select


class SentenceCheck(ABC):
    """One sentence in, flags out. One instance serves all documents, so it keeps no text."""

    #: The language whose encoder it uses, if it uses one.
    LANGUAGE: ClassVar[str] = ""

    def __init__(self, models: ModelSet) -> None:
        self.models = models

    @abstractmethod
    def run(self, text: str, options: Options) -> list[Flag]: ...

    def margin(self, options: Options) -> int:
        """A flag this near to another check's may mend the same error. At -1, they must overlap."""
        return -1


class LearnedCheck[Subject, Candidate](SentenceCheck):
    """A subclass supplies candidates and features, and puts the chosen ones into words.

    A `Subject` is a sentence as it has prepared it.
    """

    #: The model file with the ranker and its thresholds, for `bundled` and for `full`.
    RANKERS: ClassVar[Mapping[str, str]]

    def __init__(self, models: ModelSet) -> None:
        super().__init__(models)
        name = self.RANKERS[models.name_for(self.LANGUAGE)]
        self.ranker = models.files.shared(Ranker.load, name)
        self.thresholds = models.files.manifest(name).thresholds

    def threshold(self, options: Options) -> float:
        return options.threshold(self.thresholds["finding"])

    def least(self, subject: Subject, options: Options) -> float:
        """The probability that a candidate needs to be chosen."""
        return self.threshold(options)

    def run(self, text: str, options: Options) -> list[Flag]:
        subject = self.prepare(text, options)
        choices: list[Choice[Candidate]] = []
        current: Subject | None = subject
        while current is not None:
            proposals = self.propose(current)
            scored = [item for item in score(proposals, self.ranker) if self.admits(current, item)]
            chosen = select(scored, self.least(current, options), partial(self.collide, current))
            choices += chosen
            current = self.revise(current, chosen) if chosen else None
        return list(self.flags(subject, choices)) if choices else []

    @abstractmethod
    def prepare(self, text: str, options: Options) -> Subject: ...

    @abstractmethod
    def propose(self, subject: Subject) -> Proposals[Candidate]:
        """With `full`, the encoder is one more source of candidates and of features."""

    def admits(self, subject: Subject, scored: Scored[Candidate]) -> bool:
        """Whether it may be shown, for tests that are too slow to make on every candidate."""
        return True

    @abstractmethod
    def collide(self, subject: Subject, chosen: Candidate, other: Candidate) -> bool:
        """Whether `other` must give way, since it may mend the same error as `chosen`."""

    def revise(self, subject: Subject, chosen: list[Choice[Candidate]]) -> Subject | None:
        """The subject for one more pass with these fixes made, or None if there is no more."""
        return None

    @abstractmethod
    def flags(self, subject: Subject, choices: list[Choice[Candidate]]) -> Iterable[Flag]: ...
