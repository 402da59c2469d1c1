"""Read a text block by block, so that after an edit only the changed block is read again."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from zici.prose.marks import BREAK, UNREAD

Result = TypeVar("Result")


class Memory:
    """What the blocks of one text read as. It holds only those of the last version."""

    def __init__(self) -> None:
        self._known: dict[object, dict[tuple[Any, ...], Any]] = {}

    def of(self, read: Callable[..., Result]) -> Callable[..., Result]:
        """`read`, for one new version of the text."""
        old = self._known.get(read, {})
        new = self._known[read] = {}

        def recall(*key: object) -> Result:
            found: Result = old[key] if key in old else new[key] if key in new else read(*key)
            new[key] = found
            return found

        return recall


def by_blocks(text: str, boundary: re.Pattern[str], mask: Callable[[str], str]) -> str:
    """Mask each block alone. The boundary's one group is the whole of it."""
    pieces = boundary.split(text)
    for number, piece in enumerate(pieces):
        try:
            pieces[number] = BREAK * len(piece) if number % 2 else mask(piece)
        except Exception:  # such as a RecursionError from deep nesting
            pieces[number] = UNREAD.ljust(len(piece), BREAK)
    return "".join(pieces)


def by_closed_blocks(
    text: str, boundary: re.Pattern[str], mask: Callable[[str, bool], str | None]
) -> str:
    """For a format in which code or a comment can run on past a boundary.

    `mask` is told whether the block is the last, and gives None for another that is left open.
    That is tried again with more and more of what follows.
    """
    ends = [*(match.end() for match in boundary.finditer(text)), len(text)]
    pieces, start, at, more = [], 0, 0, 1
    while start < len(text):
        end = ends[min(at, len(ends) - 1)]
        if (masked := mask(text[start:end], end == len(text))) is None:
            at, more = at + more, 2 * more
        else:
            pieces.append(masked)
            start, at, more = end, at + 1, 1
    return "".join(pieces)
