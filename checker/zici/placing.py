"""Move a flag from the visible characters of a sentence to the source, markup and all."""

import re
from itertools import takewhile

from zici.findings import Edit, Finding, Flag, edited
from zici.messages import message
from zici.prose.marks import HIDDEN

_ENTITY = re.compile(r"&#?\w+;")


def placed(flag: Flag, sentence: str, origin: int, source: str) -> Finding:
    """`sentence` is masked, and starts at `origin` in the source."""
    visible = [at for at, character in enumerate(sentence) if character != HIDDEN]

    def span(start: int, end: int) -> tuple[int, int]:
        last = origin + visible[end - 1]
        entity = sentence.startswith(HIDDEN, last - origin + 1) and _ENTITY.match(source, last)
        return origin + visible[start], entity.end() if entity else last + 1

    def safe(edit: Edit) -> bool:
        """An edit must not swallow markup, such as that in the middle of a word."""
        return visible[edit.end - 1] - visible[edit.start] == edit.end - 1 - edit.start

    start, end = span(flag.start, flag.end)
    replacements = tuple(
        edited(source, tuple(Edit(*span(e.start, e.end), e.text) for e in fix), start, end)
        for fix in takewhile(lambda fix: all(map(safe, fix)), flag.fixes)
    )
    return Finding(
        start,
        end,
        source[start:end],
        flag.code,
        message(flag.reason),
        flag.confidence,
        replacements,
        flag.rule,
        flag.reason,
    )
