"""The output formats of `zici check`."""

import json
import re
import sys
from typing import Protocol

from wcwidth import wcswidth

from zici.findings import Finding
from zici.lines import Lines

#: Characters of a long line that are shown on each side of a finding.
CONTEXT = 24
#: What a terminal would act on: control characters, and marks that reorder a line.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _ACTIVE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Report(Protocol):
    def add(self, path: str, text: str, findings: list[Finding]) -> None: ...

    def finish(self) -> None: ...


class TextReport:
    """Each finding with its line and a marker, printed as soon as its file is done."""

    def __init__(self) -> None:
        self._files = self._findings = 0

    def add(self, path: str, text: str, findings: list[Finding]) -> None:
        self._files += 1
        self._findings += len(findings)
        lines = Lines(text)
        for finding in findings:
            line, column = lines.locate(finding.start)
            first, last = lines.span(line)
            end = min(finding.end, last)
            low, high = max(first, finding.start - CONTEXT), min(last, end + CONTEXT)
            before = printable("…" * (low > first) + text[low : finding.start])
            marked = printable(text[finding.start : end])
            after = printable(text[end:high] + "…" * (high < last))
            fixes = printable(", ".join(finding.replacements))
            print(printable(f"{path}:{line + 1}:{column + 1}: {finding.code} {finding.message}"))
            print(f"    {before}{marked}{after}")
            print(f"    {' ' * wcswidth(before)}{'^' * wcswidth(marked)} {fixes}".rstrip() + "\n")
        sys.stdout.flush()

    def finish(self) -> None:
        print(f"{_counted(self._findings, 'finding')} in {_counted(self._files, 'file')}.")


class JsonReport:
    """One array, with a finding on each line."""

    def __init__(self) -> None:
        self._rows: list[str] = []

    def add(self, path: str, text: str, findings: list[Finding]) -> None:
        lines = Lines(text)
        for finding in findings:
            line, column = lines.locate(finding.start)
            row = {
                "path": path,
                "start": finding.start,
                "end": finding.end,
                "line": line + 1,
                "column": column + 1,
                "text": finding.text,
                "code": finding.code,
                "message": finding.message,
                "confidence": round(finding.confidence, 3),
                "replacements": finding.replacements,
            }
            encoded = json.dumps(row, ensure_ascii=False)
            self._rows.append(_ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", encoded))

    def finish(self) -> None:
        print("[" + ",\n ".join(self._rows) + "]")


REPORTS: dict[str, type[Report]] = {"text": TextReport, "json": JsonReport}
