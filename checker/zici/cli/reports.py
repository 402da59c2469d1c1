"""The output formats of `zici check` that are for terminals and programs."""

import json
import os
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import quote

from zici import __version__
from zici.cli.jobs import Checked
from zici.documents.lines import Lines
from zici.findings import Finding
from zici.reports.explanations import choices
from zici.reports.terminal import ACTIVE, counted, excerpt, printable

#: Each severity as GitHub and as SARIF name it.
_LEVELS = {
    "error": ("error", "error"),
    "warning": ("warning", "warning"),
    "information": ("notice", "note"),
    "hint": ("notice", "note"),
}


class Report(Protocol):
    def add(self, file: Checked) -> None: ...

    def finish(self, failures: list[str]) -> None: ...


def _json(value: object) -> str:
    encoded = json.dumps(value, ensure_ascii=False)
    return ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", encoded)


def _place(lines: Lines, finding: Finding) -> list[int]:
    """The line and column of the start and of the end, from 1."""
    return [n + 1 for at in (finding.start, finding.end) for n in lines.locate(at)]


class TextReport:
    """Each finding with its line and a marker, printed as soon as its file is done."""

    def __init__(self) -> None:
        self._files = self._findings = 0

    def add(self, file: Checked) -> None:
        self._files += 1
        self._findings += len(file.findings)
        lines = Lines(file.text)
        for finding in file.findings:
            note = ", ".join(choices(finding, file.settings.language))
            print(excerpt(file.path, lines, finding, note) + "\n")

    def finish(self, failures: list[str]) -> None:
        print(f"{counted(self._findings, 'finding')} in {counted(self._files, 'file')}.")


class JsonReport:
    """One array, with a finding on each line."""

    def __init__(self) -> None:
        self._rows: list[str] = []

    def add(self, file: Checked) -> None:
        lines = Lines(file.text)
        for finding in file.findings:
            line, column, *_ = _place(lines, finding)
            row = {
                "path": file.path,
                "start": finding.start,
                "end": finding.end,
                "line": line,
                "column": column,
                "text": finding.text,
                "code": finding.code,
                "message": finding.message,
                "confidence": round(finding.confidence, 3),
                "replacements": finding.replacements,
            }
            self._rows.append(_json(row))

    def finish(self, failures: list[str]) -> None:
        print("[" + ",\n ".join(self._rows) + "]")


def _escaped(text: str, special: str) -> str:
    return printable(text.translate({ord(c): f"%{ord(c):02X}" for c in f"%\r\n{special}"}))


class GithubReport:
    """Workflow commands, which GitHub Actions shows as annotations."""

    def add(self, file: Checked) -> None:
        lines, path = Lines(file.text), _escaped(Path(file.path).as_posix(), ":,")
        for finding in file.findings:
            line, column, end_line, end_column = _place(lines, finding)
            columns = f",col={column},endColumn={max(end_column - 1, column)}" * (line == end_line)
            place = f"file={path},line={line},endLine={end_line}{columns},title=zici {finding.code}"
            print(
                f"::{_LEVELS[file.settings.severity][0]} {place}::{_escaped(finding.message, '')}"
            )

    def finish(self, failures: list[str]) -> None:
        for failure in failures:
            print(f"::error title=zici::{_escaped(failure, '')}")


class SarifReport:
    """SARIF 2.1.0."""

    def __init__(self) -> None:
        self._results: list[dict[str, Any]] = []

    def add(self, file: Checked) -> None:
        lines, path = Lines(file.text), Path(file.path)
        uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
        for finding in file.findings:
            names = ("startLine", "startColumn", "endLine", "endColumn")
            region = dict(zip(names, _place(lines, finding), strict=True))
            artifact = {"artifactLocation": {"uri": uri}}
            changes = (
                {"replacements": [{"deletedRegion": region, "insertedContent": {"text": new}}]}
                for new in finding.replacements
            )
            self._results.append(
                {
                    "ruleId": finding.code,
                    "level": _LEVELS[file.settings.severity][1],
                    "message": {"text": finding.message},
                    "rank": round(100 * finding.confidence, 1),
                    "locations": [{"physicalLocation": artifact | {"region": region}}],
                    "fixes": [{"artifactChanges": [artifact | change]} for change in changes],
                }
            )

    def finish(self, failures: list[str]) -> None:
        rules = [{"id": code} for code in sorted({result["ruleId"] for result in self._results})]
        run = {
            "tool": {"driver": {"name": "zici", "version": __version__, "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": self._results,
            "invocations": [
                {
                    "executionSuccessful": not failures,
                    "toolExecutionNotifications": [
                        {"level": "error", "message": {"text": failure}} for failure in failures
                    ],
                }
            ],
        }
        schema = "https://json.schemastore.org/sarif-2.1.0.json"
        print(_json({"$schema": schema, "version": "2.1.0", "runs": [run]}))
