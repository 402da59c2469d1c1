"""Build a masked text from what a parser says that each part of the source reads as."""

import re
from collections.abc import Iterable
from typing import AnyStr

from zici.prose.marks import BREAK, HIDDEN

#: A start, an end, and what a reader sees there. An empty span is the edge of a block.
Piece = tuple[int, int, str]


def assemble[AnyStr: (bytes, str)](source: AnyStr, pieces: Iterable[Piece]) -> str:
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


def only_shown(written: str, pattern: re.Pattern[str]) -> str:
    """Mask all but the group `shown` of each match, such as the title among some attributes."""
    found = pattern.finditer(written)
    pieces, at = [], 0
    for start, end in (match.span("shown") for match in found if match["shown"]):
        pieces += [BREAK * (start - at), written[start:end]]
        at = end
    return "".join(pieces).ljust(len(written), BREAK)
