"""Build a masked text from what a parser says that each part of the source reads as."""

from collections.abc import Iterable
from typing import AnyStr

from zici.prose.marks import BREAK, HIDDEN

#: A start, an end, and what a reader sees there. An empty span is the edge of a block.
Piece = tuple[int, int, str]


def assemble(source: AnyStr, pieces: Iterable[Piece]) -> str:
    """The spans are in order, and count in the source's units. What lies between them is hidden."""

    def length(start: int, end: int) -> int:
        return len(source[start:end].decode()) if isinstance(source, bytes) else end - start

    parts, at, filler = [], 0, BREAK
    for start, end, shown in pieces:
        if start == end:
            filler = BREAK
        elif start >= at:
            own = length(start, end)
            # An entity such as &amp; is longer than what it reads as.
            parts += [filler * length(at, start), shown.ljust(own, HIDDEN)[:own]]
            at, filler = end, HIDDEN
    return "".join(parts) + BREAK * length(at, len(source))
