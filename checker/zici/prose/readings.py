"""Build a masked text from what a parser says that each part of the source reads as."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import AnyStr

from zici.prose.marks import BREAK, HIDDEN, UNREAD

#: A start, an end, and what a reader sees there. An empty span is the edge of a block.
Reading = tuple[int, int, str]

#: How many blocks of each format are remembered, and the longest one that is.
REMEMBERED, LONGEST_REMEMBERED = 8192, 10_000


def assemble(source: AnyStr, readings: Iterable[Reading]) -> str:
    """The spans are in order, and count in the source's units. What lies between them is hidden."""

    def length(start: int, end: int) -> int:
        return len(source[start:end].decode()) if isinstance(source, bytes) else end - start

    pieces, at, filler = [], 0, BREAK
    for start, end, reading in readings:
        if start == end:
            filler = BREAK
        elif start >= at:
            own = length(start, end)
            # An entity such as &amp; is longer than what it reads as.
            pieces += [filler * length(at, start), reading.ljust(own, HIDDEN)[:own]]
            at, filler = end, HIDDEN
    return "".join(pieces) + BREAK * length(at, len(source))


def by_blocks(boundary: re.Pattern[str], mask: Callable[[str], str]) -> Callable[[str], str]:
    """Mask each block alone, so that a slow parser reads only the block that an edit changed.

    The boundary's one group is the whole of it.
    """

    def guarded(block: str) -> str:
        try:
            return mask(block)
        except Exception:  # such as a RecursionError from deep nesting
            return UNREAD.ljust(len(block), BREAK)

    remembered = lru_cache(REMEMBERED)(guarded)

    def masked(number: int, block: str) -> str:
        if number % 2:
            return BREAK * len(block)
        return remembered(block) if len(block) <= LONGEST_REMEMBERED else guarded(block)

    return lambda text: "".join([masked(*item) for item in enumerate(boundary.split(text))])
