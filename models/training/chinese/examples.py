"""Sentences with their typos marked, and which candidates mend those."""

from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from training.data import Row
from zici.chinese.script import simplified
from zici.findings import Edit, edited
from zici.prose.sentences import sentences


class Example(NamedTuple):
    text: str
    #: The fix of each typo, in order of position.
    fixes: tuple[Edit, ...]
    source: str
    #: If it is a variant of another example, the offsets at which it teaches something new.
    within: frozenset[int] | None = None

    @property
    def target(self) -> str:
        return edited(self.text, self.fixes, 0, len(self.text))

    def is_mended_as(self, result: str) -> bool:
        """Whether this text mends a typo and changes nothing else.

        One of a word's two wrong characters counts, since the next pass finds the other.
        """
        if any(result == edited(self.text, (fix,), 0, len(self.text)) for fix in self.fixes):
            return True
        meant = {
            (at, new)
            for start, end, text in self.fixes
            if len(text) == end - start and sorted(text) != sorted(self.text[start:end])
            for at, new in enumerate(text, start)
        }
        changes = set(enumerate(result)) - set(enumerate(self.text))
        return len(result) == len(self.text) and changes <= meant

    def corrected(self) -> Example:
        places, shift = set[int](), 0
        for start, end, text in self.fixes:
            places |= around(start + shift, start + shift + len(text))
            shift += len(text) - (end - start)
        return Example(self.target, (), self.source, frozenset(places))


def around(start: int, end: int) -> frozenset[int]:
    return frozenset(range(start - 2, end + 2))


def _shared_start(first: str, second: str) -> int:
    return sum(takewhile(bool, map(eq, first, second, strict=False)))


def smallest_edit(old: str, new: str, at: int = 0) -> Edit:
    """That which turns `old`, standing at `at`, into `new`."""
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    return Edit(at + head, at + len(old) - tail, new[head : len(new) - tail])


def _fixes(row: Row, text: str) -> list[Edit]:
    """Touching wrong characters are one wrong word."""
    fixes: list[Edit] = []
    for error in sorted(row["errors"], key=lambda error: error["start"]):
        start, end = error["start"], error["end"]
        if error["fixes"] or error["type"] == "R":
            fix = smallest_edit(text[start:end], simplified("".join(error["fixes"][:1])), start)
            if fixes and fixes[-1].end == start and len(fixes[-1].text) == len(fix.text) == 1:
                fixes[-1] = Edit(fixes[-1].start, fix.end, fixes[-1].text + fix.text)
            elif fix.text or fix.start < fix.end:
                fixes.append(fix)
    return fixes


def placed_examples(row: Row, source: str) -> Iterator[tuple[int, Example]]:
    """The sentences of a labelled row, each with its offset."""
    whole = simplified(row["text"])
    fixes = _fixes(row, whole)
    for at, text in sentences(whole):
        own = (fix for fix in fixes if at <= fix.start < at + len(text) >= fix.end)
        yield at, Example(text, tuple(Edit(s - at, e - at, new) for s, e, new in own), source)
