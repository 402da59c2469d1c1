"""Cut masked prose into sentences, which are the unit of checking and of caching."""

import re
from collections.abc import Iterator

from zici.prose.blocks import PART, Memory, part_end
from zici.prose.marks import BREAK, HIDDEN

#: A longer sentence is cut, so that the cost of one check has a bound.
LONGEST = 400

_CLOSERS = f"[”’」』）)\"'{HIDDEN}]*+"
_END = re.compile(f"[。！？!?]++{_CLOSERS}|\\.{_CLOSERS}(?=\\s)|(?={BREAK})")
_BOUNDARY = re.compile(BREAK)
_START = re.compile(f"[^\\s{HIDDEN}]")
_LAST_PAUSE = re.compile(r".*[，,；;：:、\s]", re.DOTALL)


def sentences(prose: str) -> Iterator[tuple[int, str]]:
    """Each sentence with its offset."""
    at = 0
    while first := _START.search(prose, at):
        start = first.start()
        limit = start + LONGEST
        if stop := _END.search(prose, start, limit):
            at = stop.end()
        elif limit < len(prose) and (pause := _LAST_PAUSE.match(prose, start, limit)):
            at = pause.end()
        else:
            at = limit
        yield start, prose[start:at].rstrip()


def _listed(prose: str) -> tuple[list[tuple[int, str]], set[str]]:
    found = list(sentences(prose))
    return found, {sentence for _, sentence in found}


class Sentences:
    """Those of one text. They are kept in parts, so that an edit costs little in the others."""

    def __init__(self, prose: str, memory: Memory) -> None:
        cut, start = memory.of(_listed), 0
        self._parts = []
        while start < len(prose):
            end = part_end(prose, _BOUNDARY, start, PART)
            self._parts.append((start, *cut(prose[start:end])))
            start = end
        self.distinct: set[str] = set().union(*(own for _, _, own in self._parts))

    def among(self, wanted: set[str]) -> list[tuple[int, str]]:
        """Each use of these sentences with its offset, in order."""
        return [
            (origin + start, sentence)
            for origin, found, own in self._parts
            if not own.isdisjoint(wanted)
            for start, sentence in found
            if sentence in wanted
        ]
