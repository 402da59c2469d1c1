"""What a report is made from, and what each output format provides."""

from collections import Counter
from typing import NamedTuple, Protocol

from zici.documents.encodings import Decoded
from zici.findings import Finding
from zici.messages import Message, counted

#: The summary names this many types of file.
MOST_TYPES = 8


class Checked(NamedTuple):
    """One file with its findings, and the settings that bear on showing them."""

    path: str
    content: Decoded
    #: None if the format is unknown, and the file was read as plain text.
    syntax: str | None
    language: str
    severity: str
    findings: list[Finding]
    problem: Message | None
    notice: Message | None

    @property
    def text(self) -> str:
        return self.content.text

    def at_least(self, confidence: float) -> "Checked":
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
        example='"*.mdx" = "markdown"',
    )
