"""Cut masked prose into sentences, which are the unit of checking and of caching."""

import re
from collections.abc import Iterator

from zici.prose.marks import BREAK, HIDDEN

#: A longer sentence is cut, so that the cost of one check has a bound.
LONGEST = 400

_CLOSERS = f"[”’」』）)\"'{HIDDEN}]*+"
_END = re.compile(f"[。！？!?]++{_CLOSERS}|\\.{_CLOSERS}(?=\\s)|(?={BREAK})")
_START = re.compile(f"[^\\s{HIDDEN}]")
_LAST_PAUSE = re.compile(r".*[，,；;：:、\s]", re.DOTALL)


def sentences(prose: str) -> Iterator[tuple[int, str]]:
    """Yield each sentence with its offset."""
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
