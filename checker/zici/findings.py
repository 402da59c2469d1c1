"""What a check reports."""

from dataclasses import dataclass
from typing import NamedTuple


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
    code: str
    message: str
    confidence: float
    fixes: tuple[tuple[Edit, ...], ...]


def edited(text: str, edits: tuple[Edit, ...], start: int, end: int) -> str:
    """`text[start:end]` with the edits made."""
    pieces = []
    for edit in edits:
        pieces += [text[start : edit.start], edit.text]
        start = edit.end
    return "".join(pieces) + text[start:end]
