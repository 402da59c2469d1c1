"""Cut masked prose into sentences, which are the unit of checking and of caching."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from zici.prose.blocks import PART, Memory, part_end
from zici.prose.marks import BREAK, HIDDEN

#: A longer sentence is cut, so that the cost of one check has a bound.
LONGEST = 400

_CLOSERS = f"[”’」』）)\"'{HIDDEN}]*+"
_END = re.compile(f"[。！？!?]++{_CLOSERS}|\\.{_CLOSERS}(?=\\s)|(?={BREAK})")
_BOUNDARY = re.compile(BREAK)
_START = re.compile(f"[^\\s{HIDDEN}]")
_CHINESE = re.compile("[\u3400-\u9fff\u3001-\u3011（）]")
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


class _Part(NamedTuple):
    sentences: list[tuple[int, str]]
    distinct: set[str]
    #: Those with a Han character or a Chinese mark.
    chinese: list[str]


def _part(prose: str) -> _Part:
    found = list(sentences(prose))
    texts = [sentence for _, sentence in found]
    return _Part(found, set(texts), list(filter(_CHINESE.search, texts)))


class Sentences:
    """Those of one text. They are kept in parts, so that an edit costs little in the others."""

    def __init__(self, prose: str, memory: Memory) -> None:
        cut, start = memory.of(_part), 0
        self._parts: list[tuple[int, _Part]] = []
        while start < len(prose):
            end = part_end(prose, _BOUNDARY, start, PART)
            self._parts.append((start, cut(prose[start:end])))
            start = end
        self.distinct: set[str] = set().union(*(part.distinct for _, part in self._parts))

    def chinese_uses(self) -> Counter[str]:
        return Counter(chain.from_iterable(part.chinese for _, part in self._parts))

    def among(self, wanted: set[str]) -> list[tuple[int, str]]:
        """Each use of these sentences with its offset, in order."""
        return [
            (origin + start, sentence)
            for origin, part in self._parts
            if not part.distinct.isdisjoint(wanted)
            for start, sentence in part.sentences
            if sentence in wanted
        ]
