"""Cut masked prose into sentences, which are the unit of checking and of caching."""

import re
from collections.abc import Iterator

from zici.prose.blocks import Memory
from zici.prose.marks import BREAK, HIDDEN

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


def _listed(paragraph: str) -> list[tuple[int, str]]:
    return list(_cut(paragraph))


def sentences(prose: str, memory: Memory | None = None) -> list[tuple[int, str]]:
    """Each sentence with its offset."""
    cut = (memory or Memory()).of(_listed)
    paragraphs = ((match.start(), cut(match[0])) for match in _PARAGRAPH.finditer(prose))
    return [(origin + start, sentence) for origin, own in paragraphs for start, sentence in own]
