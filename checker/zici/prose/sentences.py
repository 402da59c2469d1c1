"""Cut masked prose into sentences, which are the unit of checking and of caching."""

import re
from collections.abc import Iterator
from functools import lru_cache

from zici.prose.marks import BREAK, HIDDEN
from zici.prose.readings import LONGEST_REMEMBERED, REMEMBERED

#: A longer sentence is cut, so that the cost of one check has a bound.
LONGEST = 400

_CLOSERS = f"[”’」』）)\"'{HIDDEN}]*+"
_END = re.compile(f"[。！？!?]++{_CLOSERS}|\\.{_CLOSERS}(?=\\s)|(?={BREAK})")
_PARAGRAPH = re.compile(f"[^{BREAK}]+{BREAK}?")
_START = re.compile(f"[^\\s{HIDDEN}]")
_LAST_PAUSE = re.compile(r".*[，,；;：:、\s]", re.DOTALL)


def _cut(prose: str) -> Iterator[tuple[int, str]]:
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


@lru_cache(REMEMBERED)
def _remembered(paragraph: str) -> list[tuple[int, str]]:
    return list(_cut(paragraph))


def sentences(prose: str) -> Iterator[tuple[int, str]]:
    """Yield each sentence with its offset. After an edit, only its paragraph is cut again."""
    for match in _PARAGRAPH.finditer(prose):
        origin, paragraph = match.start(), match[0]
        cut = _remembered if len(paragraph) <= LONGEST_REMEMBERED else _cut
        for start, sentence in cut(paragraph):
            yield origin + start, sentence
