"""What a report is made from, and what each output format provides."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, Protocol

from zici.documents.document import Document, TextFile
from zici.documents.lines import Lines
from zici.findings import Finding
from zici.messages import Message, counted
from zici.prose import mask, syntax_of
from zici.prose.blocks import Memory
from zici.prose.marks import BREAK
from zici.reports.wording import translated

#: The summary names this many types of file.
MOST_TYPES = 8


class Section(NamedTuple):
    """A span of a document's text that is parsed alone, in one format."""

    start: int
    end: int
    syntax: str


def sections_of(document: Document, syntax: str | None) -> list[Section]:
    """Each cell of a notebook that is in a language that zici knows, or else the whole text."""
    if not any(part.language for part in document.parts):
        return [Section(0, len(document.text), syntax or "text")]
    known = ((part, syntax_of(None, part.language)) for part in document.parts)
    return [Section(part.start, part.end, own) for part, own in known if own]


def masked_sections(text: str, sections: list[Section], memory: Memory | None = None) -> str:
    """The masked text, with each section masked alone."""
    pieces, at = [], 0
    for start, end, syntax in sections:
        pieces += [BREAK * (start - at), mask(text[start:end], syntax, memory)]
        at = end
    return "".join(pieces).ljust(len(text), BREAK)


class Shown(NamedTuple):
    """A finding as the user is told of it: within its paragraph or cell, if the file has such."""

    finding: Finding
    lines: Lines
    #: The path, and after a colon the part's name in the user's language.
    where: str


class Checked(NamedTuple):
    """One file with its findings, and the settings that bear on showing them."""

    path: str
    content: Document
    #: None if the format is unknown, and the file was read as plain text.
    syntax: str | None
    language: str
    severity: str
    #: Their offsets count in the whole of `text`.
    findings: list[Finding]
    problem: Message | None
    notice: Message | None

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def is_word(self) -> bool:
        return not isinstance(self.content, TextFile)

    def sections(self) -> list[Section]:
        return sections_of(self.content, self.syntax)

    def findings_between(self, start: int, end: int) -> list[Finding]:
        low, high = (bisect_left(self.findings, at, key=lambda f: f.start) for at in (start, end))
        return self.findings[low:high]

    def shown(self) -> Iterator[Shown]:
        for part, findings in groupby(self.findings, lambda own: self.content.part_at(own.start)):
            if part:
                lines = Lines(self.text[part.start : part.end])
                name, where = str(part.name), f"{self.path}:{translated(part.name, self.language)}"
                yield from (Shown(own.moved(-part.start, name), lines, where) for own in findings)
            else:
                lines = Lines(self.text)
                yield from (Shown(own, lines, self.path) for own in findings)

    def findings_in_parts(self) -> list[Finding]:
        return [shown.finding for shown in self.shown()]

    def at_least(self, confidence: float) -> Checked:
        """Without the findings that are less sure, by the three decimals that reports show."""
        sure = [finding for finding in self.findings if round(finding.confidence, 3) >= confidence]
        return self._replace(findings=sure)


class Report(Protocol):
    """Each method returns the next piece of the output."""

    def __init__(self, language: str) -> None: ...

    def start(self) -> str: ...

    def add(self, file: Checked) -> str: ...

    def finish(self, failures: list[str], notes: list[str]) -> str: ...


def not_checked(unknown: Counter[str]) -> Message:
    """Says how many files of which types were left out, and how to include them."""
    types = [f"{count} {name}" for name, count in unknown.most_common(MOST_TYPES)]
    return Message(
        "Not checked, since zici does not know their format: {files} ({types}). To include a type, "
        "give it a format under [syntaxes] in zici.toml, such as {example}.",
        "有 {files}因格式未知而没有检查（{types}）。如需检查某类文件，"
        "请在 zici.toml 的 [syntaxes] 下指定格式，例如 {example}。",
        files=counted(unknown.total(), "file", "个文件"),
        types=", ".join(types) + (", …" if len(unknown) > MOST_TYPES else ""),
        example='"*.mkd" = "markdown"',
    )
