"""`zici fix`."""

import sys
import unicodedata
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from zici.cli.batch import Batch
from zici.cli.console import Console
from zici.cli.walk import STANDARD_INPUT
from zici.documents.lines import Lines
from zici.documents.saving import save
from zici.engine.unattended import sure_findings
from zici.errors import ZiciError, cause_of
from zici.findings import Edit, Finding, edited
from zici.messages import Message, about, counted
from zici.reports.checked import Checked, not_checked
from zici.reports.diff import unified_diff
from zici.reports.explanations import choices
from zici.reports.terminal import ACTIVE, excerpt, printable

_NO_FIX = Message(
    "No fix is offered: zici knows none, or it would disturb the markup.",
    "没有可用的修改：zici 不知道该怎么改，或者修改会破坏标记。",
)
_KEYS = Message("[Enter] skip  [q] save and quit: ", "[回车] 跳过  [q] 保存并退出：")
_UNKNOWN_FORMAT = Message(
    "not changed, since zici does not know its format; name one with --syntax or [syntaxes]",
    "格式未知，所以没有修改；请用 --syntax 或 [syntaxes] 指定格式",
)
_NOT_UTF_8 = Message(
    "the diff is in UTF-8 and the file is not, so patch cannot apply it; use --auto",
    "差异是 UTF-8 编码而文件不是，patch 无法应用；请用 --auto",
)


class Asker:
    """Asks about each finding, until the user quits."""

    def __init__(self, console: Console) -> None:
        self._console, self.done = console, False

    def _ask(self, file: Checked, lines: Lines, finding: Finding) -> str | None:
        fixes = {str(n): new for n, new in enumerate(finding.replacements, 1)}
        print("\n" + excerpt(file.path, lines, finding))
        shown = enumerate(choices(finding, file.language), 1)
        menu = "  ".join(f"[{n}] {printable(new)}" for n, new in shown)
        if not fixes:
            self._console.say(_NO_FIX)
        while fixes:
            print(f"{menu}  {self._console.words(_KEYS)}", end="", flush=True)
            typed = sys.stdin.readline()
            answer = unicodedata.normalize("NFKC", typed).strip().lower()
            self.done = not typed or answer == "q"
            if self.done or answer in ("", "s", "n", "y", *fixes):
                return fixes.get("1" if answer == "y" else answer)
        return None

    def edits(self, file: Checked) -> list[Edit]:
        lines = Lines(file.text)
        return [
            Edit(finding.start, finding.end, new)
            for finding in file.findings
            if not self.done and (new := self._ask(file, lines, finding)) is not None
        ]


def _sure_edits(file: Checked, least: float, console: Console) -> list[Edit]:
    if not file.syntax:
        console.tell(about(file.path, _UNKNOWN_FORMAT))
        return []
    if file.notice or file.problem:
        return []  # a mistyped directive may be meant to protect any of it
    sure = sure_findings(file.text, file.syntax, file.findings, least)
    return [Edit(finding.start, finding.end, finding.replacements[0]) for finding in sure]


def _print_diff(file: Checked, new: str, console: Console) -> None:
    old = file.content.data.decode(errors="replace")
    if old.removeprefix("\ufeff") == file.text:
        new = file.content.encode(new).decode()  # with its byte order mark
    else:
        old = file.text
        console.tell(about(file.path, _NOT_UTF_8))
    diff = unified_diff(printable(Path(file.path).as_posix()), old, new)
    if sys.stdout.isatty():
        diff = ACTIVE.sub(lambda match: match[0] if match[0] in "\t\n" else "", diff)
    sys.stdout.buffer.write(diff.encode(errors="backslashreplace"))
    sys.stdout.buffer.flush()


def _saved(file: Checked, new: str, console: Console) -> bool:
    try:
        save(Path(file.path), file.content.encode(new), file.content.data)
    except (OSError, ZiciError) as error:
        failure = Message("not saved: {cause}", "没有保存：{cause}", cause=cause_of(error))
        console.fail(about(file.path, failure))
        return False
    return True


def _summary(made: int, left: int, arguments: Namespace) -> Message:
    advice = Message(
        " Without --auto or --diff, zici asks about those.",
        "不加 --auto 或 --diff，zici 会逐一询问。",
    )
    return Message(
        "{made} {done}, {left} left.{advice}",
        "{done} {made}，还剩 {left} 处。{advice}",
        made=counted(made, "finding", "处"),
        done=Message("would be fixed", "将修改") if arguments.diff else Message("fixed", "已修改"),
        left=left,
        advice=advice if left and (arguments.auto or arguments.diff) else "",
    )


def fix(arguments: Namespace, console: Console) -> int:
    if STANDARD_INPUT in arguments.paths and not arguments.diff:
        raise ZiciError(
            Message(
                "fix changes saved files; for standard input, use --diff",
                "fix 只修改已保存的文件；对标准输入请用 --diff",
            )
        )
    batch, asker = Batch(arguments, console), Asker(console)
    made = left = 0
    with closing(batch.checked(list(batch.jobs()))) as files:
        for file in files:
            if arguments.auto or arguments.diff:
                edits = _sure_edits(file, arguments.min_confidence, console)
            else:
                edits = asker.edits(file)
            new = edited(file.text, tuple(edits), 0, len(file.text))
            if edits and arguments.diff:
                _print_diff(file, new, console)
            elif edits and not _saved(file, new, console):
                edits = []
            made, left = made + len(edits), left + len(file.findings) - len(edits)
            if asker.done:
                break
    if batch.unknown:
        console.tell(not_checked(batch.unknown))
    console.tell(_summary(made, left, arguments))
    return 2 if console.failures else int(bool(left or (arguments.diff and made)))
