"""Read a text block by block, so that after an edit only the changed block is read again."""

import re
from collections.abc import Callable
from typing import Any

from zici.prose.marks import BREAK, UNREAD

#: Blocks are taken in parts of at least this many characters, so that a long text has few.
PART = 1500


class Memory:
    """What the blocks of one text read as. It holds only those of the last version."""

    def __init__(self) -> None:
        self._known: dict[object, dict[tuple[Any, ...], Any]] = {}

    def of[Result](self, read: Callable[..., Result]) -> Callable[..., Result]:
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


def part_end(text: str, boundary: re.Pattern[str], start: int, size: int) -> int:
    """The end of the first boundary past this size. After an edit, ends soon fall as before."""
    found = boundary.search(text, start + size)
    return found.end() if found else len(text)


def by_parts(text: str, boundary: re.Pattern[str], mask: Callable[[str, bool], str | None]) -> str:
    """Mask a few blocks at a time, for a quick parser.

    `mask` is told whether the part is the last. For another, it may give None if code or a comment
    runs on past the end. That part is tried again at twice the size.
    """
    pieces, start, size = [], 0, PART
    while start < len(text):
        end = part_end(text, boundary, start, size)
        if (masked := mask(text[start:end], end == len(text))) is None:
            size = 2 * (end - start)
        else:
            pieces.append(masked)
            start, size = end, PART
    return "".join(pieces)
