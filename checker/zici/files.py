"""Check a whole file, saved or in memory, and make the reviewed copy of a Word file."""

import os
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path

from zici.documents.document import Document
from zici.documents.opening import OLD_SUFFIXES, open_document, read_file
from zici.engine.checker import Check, Checker
from zici.engine.placing import Placer
from zici.errors import IncompleteError, ZiciError
from zici.findings import Context, Edit, Finding, Flag
from zici.messages import Message, about
from zici.pipeline.document import Placed
from zici.reports.checked import Checked, Section, masked_sections, sections_of
from zici.reports.explanations import comment
from zici.reports.wording import translated
from zici.settings.files import folder_settings, located

REVIEWED = ".reviewed"
NOT_WORD = Message(
    "only a Word file can hold tracked changes; for others, use `zici check --format html`",
    "只有 Word 文件能保存修订；其他文件请用 `zici check --format html`",
)


class _CellPlacer(Placer):
    """Writes each fix in the format of its own cell."""

    def __init__(self, text: str, cells: list[Section], language: str) -> None:
        self._text, self._cells, self._language = text, cells, language

    def finding(self, flag: Flag, context: Context, sentence: str, origin: int) -> Finding:
        number = bisect_right(self._cells, origin, key=lambda cell: cell.start) - 1
        start, end, syntax = self._cells[number]
        placer = Placer(self._text[start:end], syntax, self._language)
        return placer.finding(flag, context, sentence, origin - start).moved(start)


def _writable(document: Document, finding: Finding) -> Finding:
    """Without the fixes that the file cannot take."""
    start, end = finding.start, finding.end
    kept = tuple(
        takewhile(lambda new: document.allows(Edit(start, end, new)), finding.replacements)
    )
    return replace(finding, replacements=kept, previews=finding.previews[: len(kept)])


class FileCheck(Check):
    """A check whose messages name the paragraph or cell, and count lines within that."""

    def __init__(
        self, name: str, data: bytes, checker: Checker, syntax: str | None, encoding: str | None
    ) -> None:
        self._name = name
        self._document = document = open_document(name, data, encoding)
        syntax = "text" if document.parts else syntax or checker.settings.syntax_of(Path(name))
        self._file_syntax, self._sections = syntax, sections_of(document, syntax)
        self._has_cells = any(part.language for part in document.parts)
        super().__init__(
            checker, document.text, self._sections[0].syntax if self._sections else "text"
        )

    def _read(self, syntax: str) -> tuple[str, Placer]:
        """Each cell is masked alone, and the checks of a whole document then see them all."""
        if not self._has_cells:
            return super()._read(syntax)
        placer = _CellPlacer(self._text, self._sections, self._checker.settings.language)
        return masked_sections(self._text, self._sections, self._checker.blocks), placer

    def _located(self, at: int, message: Message) -> Message:
        part = self._document.part_at(at)
        return about(part.name, message) if part else message

    def _line(self, at: int) -> int:
        part = self._document.part_at(at)
        return super()._line(at) - (super()._line(part.start) - 1 if part else 0)

    def checked(self, flags: list[Placed]) -> Checked:
        """The file with the findings of these flags."""
        document, settings = self._document, self._checker.settings
        findings = [_writable(document, finding) for finding in self.findings(flags)]
        shown = self._file_syntax, settings.language, settings.severity
        problem = self.problem or document.unread
        return Checked(self._name, document, *shown, findings, problem, self.notice)


def check_data(
    name: str,
    data: bytes,
    checker: Checker,
    *,
    syntax: str | None = None,
    encoding: str | None = None,
    advance: Callable[[float], None] | None = None,
) -> Checked:
    """Check the bytes of a file of this name. `advance` is told each new share that is done."""
    check = FileCheck(name, data, checker, syntax, encoding)
    for share in check.steps():
        if advance:
            advance(share)
    return check.checked(check.flags())


def check_file(
    path: str | os.PathLike[str], *, encoding: str | None = None, **values: object
) -> list[Finding]:
    """The findings that `zici check` gives. Keyword arguments override the settings files."""
    file = located(path)
    settings = folder_settings(file.parent).updated(values, "check_file", Path.cwd())
    if settings.excludes(file):
        return []
    with file.open("rb") as opened:
        data = read_file(file.name, opened)
    checked = check_data(str(file), data, Checker(settings), encoding=encoding)
    if checked.problem:
        raise IncompleteError(checked.problem, checked.findings_in_parts())
    return checked.findings_in_parts()


def reviewed_name(name: str) -> str:
    stem, suffix = os.path.splitext(name)
    return stem + REVIEWED + (".docx" if suffix.lower() in ("", *OLD_SUFFIXES) else suffix)


def reviewed_copy(file: Checked) -> bytes:
    """A Word file with each first fix as a tracked change, and a comment on each finding."""
    from zici.documents.word.document import WordDocument
    from zici.documents.word.review import Suggestion, reviewed

    if not isinstance(file.content, WordDocument):
        raise ZiciError(NOT_WORD)
    suggestions = []
    for finding in file.findings:
        new = finding.replacements[0] if finding.replacements else finding.text
        edit = Edit(finding.start, finding.end, new)
        suggestions.append(Suggestion(edit, comment(finding, file.language)))
    return reviewed(file.content, suggestions, partial(translated, language=file.language))
