"""Users' text, made safe for a terminal and lined up there."""

import re

from wcwidth import wcswidth

from zici.documents.lines import Lines
from zici.findings import Finding

#: Characters of a long line that are shown on each side of a finding.
CONTEXT = 24
#: What a terminal would act on: control characters, and marks that reorder a line.
ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return ACTIVE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def excerpt(path: str, lines: Lines, finding: Finding, note: str = "") -> str:
    """The finding's place and message, its line, and a marker with the note."""
    text, (line, column) = lines.text, lines.locate(finding.start)
    first, last = lines.span(line)
    end = min(finding.marked_end, last)
    low, high = max(first, finding.start - CONTEXT), min(last, end + CONTEXT)
    before = printable("…" * (low > first) + text[low : finding.start])
    marked = printable(text[finding.start : end])
    after = printable(text[end:high] + "…" * (high < last))
    header = printable(f"{path}:{line + 1}:{column + 1}: {finding.code} {finding.message}")
    marker = f"{' ' * wcswidth(before)}{'^' * wcswidth(marked)} {printable(note)}"
    return f"{header}\n    {before}{marked}{after}\n    {marker.rstrip()}"
