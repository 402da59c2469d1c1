"""`zici: ignore`, `zici: off` and `zici: on`. Each format marks those in its comments."""

import re
from difflib import get_close_matches

from zici.prose.marks import BREAK, HIDDEN, MISTYPED

#: Noncharacters, which are not in any text that is meant for exchange.
MARKS = {"ignore": "\ufdd0", "off": "\ufdd1", "on": "\ufdd2"}
DIRECTIVE = re.compile(r"\bzici[ \t]*[:：][ \t]*(ignore|off|on)\b", re.IGNORECASE | re.ASCII)
_ANY_MARK = re.compile(f"[{''.join(MARKS.values())}]")

_WORD = re.compile(r"[^\W_]")
#: Whatever starts as a directive does, and the words that other tools use in theirs.
ATTEMPT = re.compile(r"\b(zi[cs]i|zic+|zcii)[ \t]*([-_:：;=. \t])[ \t]*([a-z]+)", re.I | re.ASCII)
_VERBS = (*MARKS, "disable", "enable", "skip", "noqa", "nocheck", "stop", "resume")


def mark(comment: str) -> str:
    """What a comment reads as: the mark of its directive or of a mistyped one, or nothing."""
    attempt = ATTEMPT.search(comment)
    if not attempt or _WORD.search(comment, 0, attempt.start()):
        return ""
    if found := DIRECTIVE.match(comment, attempt.start()):
        return MARKS[found[1].lower()]
    verb = attempt[3].lower()
    return MISTYPED if get_close_matches(verb, _VERBS, cutoff=0.75) else ""


def _line(source: str, at: int) -> tuple[int, int]:
    end = source.find("\n", at)
    return source.rfind("\n", 0, at) + 1, end if end >= 0 else len(source)


def obey(masked: str, source: str) -> str:
    """Mask what the marks switch off."""
    if not any(mark in masked for mark in MARKS.values()):
        return masked
    skipped, off, line = [], None, (0, 0)
    for found in _ANY_MARK.finditer(masked):
        if found[0] == MARKS["off"] and off is None:
            off = found.start()
        elif found[0] == MARKS["on"] and off is not None:
            skipped.append((off, found.start()))
            off = None
        elif found[0] == MARKS["ignore"] and found.start() >= line[1]:
            # Its own line if that has prose, and otherwise the next that has.
            following = _WORD.search(masked, _line(source, found.start())[0])
            skipped.append(line := _line(source, following.start() if following else len(source)))
    if off is not None:
        skipped.append((off, len(masked)))
    pieces, at = [], 0
    for start, end in sorted(skipped):
        if end > at:
            pieces += [masked[at:start], BREAK * (end - max(start, at))]
            at = end
    return _ANY_MARK.sub(HIDDEN, "".join(pieces) + masked[at:])
