"""Move a flag from the visible characters of a sentence to the source, markup and all."""

import re
from itertools import takewhile

from zici.findings import Context, Edit, Finding, Flag, edited
from zici.messages import message
from zici.prose import layout_guard
from zici.prose.marks import HIDDEN

_ENTITY = re.compile(r"&#?\w+;")


class Placer:
    def __init__(self, source: str, syntax: str, language: str) -> None:
        self._source, self._guard, self._language = source, layout_guard(syntax), language

    def finding(self, flag: Flag, context: Context, sentence: str, origin: int) -> Finding:
        """`sentence` is masked, and starts at `origin` in the source."""
        source = self._source
        visible = (
            [at for at, c in enumerate(sentence) if c != HIDDEN]
            if HIDDEN in sentence
            else range(len(sentence))
        )

        def span(start: int, end: int) -> tuple[int, int]:
            last = origin + visible[end - 1]
            entity = sentence.startswith(HIDDEN, last - origin + 1) and _ENTITY.match(source, last)
            return origin + visible[start], entity.end() if entity else last + 1

        def safe(edit: Edit) -> bool:
            """An edit may change only what is written as it reads: no markup, escape or wrap."""
            low, high = span(edit.start, edit.end)
            seen = sentence[visible[edit.start] : visible[edit.end - 1] + 1]
            plain = source.startswith(seen, low) or _ENTITY.fullmatch(source, low, high)
            fits = not self._guard or self._guard(source, low, source[low:high], edit.text)
            return bool(plain and fits and HIDDEN not in seen)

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
            message(flag.reason, self._language),
            flag.confidence,
            replacements,
            flag.rule,
            flag.reason,
            context,
        )
