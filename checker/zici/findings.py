"""What a check reports."""

from dataclasses import dataclass, replace
from typing import NamedTuple

#: The characters on each side by which an ignored finding is known.
NEIGHBOURS = 6


class Reason(NamedTuple):
    """Why something is flagged. Its rule has a message for each kind."""

    kind: str
    #: What a reader sees, without markup, before and after the best fix.
    written: str
    meant: str
    #: For an English word, the new one in its phrase.
    pattern: str = ""


class Context(NamedTuple):
    """A finding as known by its neighbours, which outlast edits elsewhere. Spaces do not count."""

    text: str
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class Finding:
    """One probable mistake. Offsets count code points in the source; `end` is exclusive."""

    start: int
    end: int
    text: str
    code: str
    message: str
    confidence: float
    #: Each stands for the whole of `text`. The best is first.
    replacements: tuple[str, ...]
    #: Each replacement as a reader would see it, without markup.
    previews: tuple[str, ...]
    #: The key in the `rules` setting that switches this finding off.
    rule: str
    reason: Reason
    context: Context
    #: Whether it may be a name or another language, which only the writer can tell.
    may_be_meant: bool = False
    #: In a Word file or a notebook, the paragraph or cell within which the offsets count.
    part: str | None = None

    def moved(self, by: int, part: str | None = None) -> Finding:
        return replace(self, start=self.start + by, end=self.end + by, part=part)

    @property
    def marked_end(self) -> int:
        """Where its squiggle ends. A gap is shown on the next character."""
        return max(self.end, self.start + 1)


class Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Flag:
    """A finding within one sentence, before it is placed in the source.

    Each fix lists its smallest edits in order, so that markup between them can be kept.
    """

    start: int
    end: int
    rule: str
    reason: Reason
    confidence: float
    fixes: tuple[tuple[Edit, ...], ...]
    may_be_meant: bool = False
    #: If set, the rest of the document moves its confidence, which must then reach this.
    threshold: float = 0.0

    def near(self, other: Flag, most: int) -> bool:
        return distance((self.start, self.end), (other.start, other.end)) <= most

    def context(self, sentence: str) -> Context:
        before, after = ("".join(s.split()) for s in (sentence[: self.start], sentence[self.end :]))
        return Context(self.reason.written, before[-NEIGHBOURS:], after[:NEIGHBOURS])


def distance(first: tuple[int, int], second: tuple[int, int]) -> int:
    """How many characters lie between two spans. Below zero, they overlap."""
    return max(first[0] - second[1], second[0] - first[1])


def edited(text: str, edits: tuple[Edit, ...], start: int, end: int) -> str:
    """`text[start:end]` with the edits made."""
    pieces = []
    for edit in edits:
        pieces += [text[start : edit.start], edit.text]
        start = edit.end
    return "".join(pieces) + text[start:end]
