"""A change of word order, as two neighbouring stretches that change places."""

from collections.abc import Iterator
from typing import NamedTuple


class Exchange(NamedTuple):
    """The text as written is these four in a row."""

    before: str
    left: str
    right: str
    after: str


def exchanges(old: str, new: str) -> Iterator[Exchange]:
    """Each way to read a new order as one exchange, from the widest. There may be none."""
    if sorted(old) != sorted(new) or old == new:
        return
    changed = [at for at in range(len(old)) if old[at] != new[at]]
    for start in range(changed[0] + 1):
        for end in range(len(old), changed[-1], -1):
            for middle in range(start + 1, end):
                if old[middle:end] + old[start:middle] == new[start:end]:
                    yield Exchange(old[:start], old[start:middle], old[middle:end], old[end:])
