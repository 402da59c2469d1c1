"""`zici fix`."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from zici.cli.batch import Batch
from zici.cli.console import Console
from zici.cli.dialogue import Dialogue
from zici.cli.review import Review
from zici.cli.walk import STANDARD_INPUT
from zici.documents.saving import save
from zici.engine.unattended import sure_findings
from zici.errors import ZiciError, cause_of
from zici.findings import Edit, edited
from zici.messages import Message, about, counted
from zici.reports.checked import Checked, not_checked
from zici.reports.diff import unified_diff
from zici.reports.terminal import ACTIVE, printable

_UNKNOWN_FORMAT = Message(
    "not changed, since zici does not know its format; name one with --syntax or [syntaxes]",
    "格式未知，所以没有修改；请用 --syntax 或 [syntaxes] 指定格式",
)
_NOT_UTF_8 = Message(
    "the diff is in UTF-8 and the file is not, so patch cannot apply it; use --auto",
    "差异是 UTF-8 编码而文件不是，patch 无法应用；请用 --auto",
)


class Tally(NamedTuple):
    found: int
    fixed: int
    dismissed: int = 0

    @property
    def left(self) -> int:
        return self.found - self.fixed - self.dismissed


class SavedFile:
    """A file and the edits that are saved in it. Going back can take some out again."""

    def __init__(self, file: Checked, console: Console) -> None:
        self._file, self._console, self._data = file, console, file.content.data
        self.edits: list[Edit] = []

    def save(self, edits: list[Edit]) -> None:
        if edits == self.edits:
            return
        file = self._file
        try:
            data = file.content.encode(edited(file.text, tuple(edits), 0, len(file.text)))
            save(Path(file.path), data, self._data)
        except (OSError, ZiciError) as error:
            failure = Message("not saved: {cause}", "没有保存：{cause}", cause=cause_of(error))
            self._console.fail(about(file.path, failure))
        else:
            self._data, self.edits = data, edits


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


def _fix_sure(files: Iterable[Checked], arguments: Namespace, console: Console) -> Tally:
    found = fixed = 0
    for file in files:
        edits = _sure_edits(file, arguments.min_confidence, console)
        if not arguments.diff:
            saved = SavedFile(file, console)
            saved.save(edits)
            edits = saved.edits
        elif edits:
            _print_diff(file, edited(file.text, tuple(edits), 0, len(file.text)), console)
        found, fixed = found + len(file.findings), fixed + len(edits)
    return Tally(found, fixed)


def _fix_by_asking(files: Iterable[Checked], console: Console) -> Tally:
    """All are checked first, so that the user knows how many findings, and how many are alike."""
    faulty = [file for file in files if file.findings]
    review, saved = Review(faulty), {file.path: SavedFile(file, console) for file in faulty}
    dialogue = Dialogue(review, console)
    current = None
    while not dialogue.over and (waiting := review.unanswered()):
        if waiting[0].file is not current:
            # Each file that the questions have left behind is saved, in case of Ctrl-C.
            current, unfinished = waiting[0].file, {question.file.path for question in waiting}
            for path, edits in review.edits().items():
                if path not in unfinished:
                    saved[path].save(edits)
        dialogue.ask(waiting[0])
    for path, edits in review.edits().items():
        saved[path].save(edits)
    fixed = sum(len(file.edits) for file in saved.values())
    return Tally(len(review.questions), fixed, review.dismissed())


def _summary(tally: Tally, arguments: Namespace) -> Message:
    dismissed = Message(
        " {count} accepted or ignored,", "接受或忽略 {count} 处，", count=tally.dismissed
    )
    advice = Message(
        " Without --auto or --diff, zici asks about those.",
        "不加 --auto 或 --diff，zici 会逐一询问。",
    )
    return Message(
        "{made} {done},{dismissed} {left} left.{advice}",
        "{done} {made}，{dismissed}还剩 {left} 处。{advice}",
        made=counted(tally.fixed, "finding", "处"),
        done=Message("would be fixed", "将修改") if arguments.diff else Message("fixed", "已修改"),
        dismissed=dismissed if tally.dismissed else "",
        left=tally.left,
        advice=advice if tally.left and (arguments.auto or arguments.diff) else "",
    )


def fix(arguments: Namespace, console: Console) -> int:
    if STANDARD_INPUT in arguments.paths and not arguments.diff:
        raise ZiciError(
            Message(
                "fix changes saved files; for standard input, use --diff",
                "fix 只修改已保存的文件；对标准输入请用 --diff",
            )
        )
    batch = Batch(arguments, console)
    with closing(batch.checked(list(batch.jobs()))) as files:
        if arguments.auto or arguments.diff:
            tally = _fix_sure(files, arguments, console)
        else:
            tally = _fix_by_asking(files, console)
    if batch.unknown:
        console.tell(not_checked(batch.unknown))
    console.tell(_summary(tally, arguments))
    return 2 if console.failures else int(bool(tally.left or (arguments.diff and tally.fixed)))
