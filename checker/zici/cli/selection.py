"""Which files `zici check` reads and which findings it shows, given its options."""

from argparse import Namespace

from zici.cli.baseline import Baseline
from zici.cli.since import Since
from zici.messages import Message, counted
from zici.reports.checked import Checked

_UNSURE = Message("--min-confidence hid {findings}.", "--min-confidence 隐藏了 {findings}。")
_KNOWN = Message("The baseline hid {findings}.", "基线隐藏了 {findings}。")
_UNCHANGED = Message(
    "--since hid {findings} on unchanged lines. Unchanged files were not checked.",
    "--since 隐藏了未改动的行上的 {findings}。未改动的文件没有检查。",
)


class Selection:
    def __init__(self, arguments: Namespace) -> None:
        self._least: float = arguments.min_confidence
        self._baseline = Baseline(arguments.baseline) if arguments.baseline else None
        self._since = None if arguments.since is None else Since(arguments.since, arguments.paths)
        self._unsure = self._known = self._unchanged = 0

    def wants(self, path: str) -> bool:
        if self._baseline and self._baseline.is_own_file(path):
            return False
        return not self._since or self._since.has_changed(path)

    def narrowed(self, file: Checked) -> Checked:
        sure = file.at_least(self._least)
        changed = set(self._since.on_changed_lines(sure) if self._since else sure.findings)
        new = sure.findings
        if self._baseline:
            # Where a known mistake is repeated, the one on an unchanged line is the known one.
            oldest_first = sorted(new, key=lambda finding: finding in changed)
            new = self._baseline.new_among(file.path, oldest_first)
        shown = changed.intersection(new)
        self._unsure += len(file.findings) - len(sure.findings)
        self._known += len(sure.findings) - len(new)
        self._unchanged += len(new) - len(shown)
        return file._replace(findings=[finding for finding in file.findings if finding in shown])

    def notes(self) -> list[Message]:
        """How many findings each option hid."""
        counts = []
        if self._unsure:
            counts.append((_UNSURE, self._unsure))
        if self._baseline:
            counts.append((_KNOWN, self._known))
        if self._since:
            counts.append((_UNCHANGED, self._unchanged))
        return [note.filled(findings=counted(n, "finding", "处问题")) for note, n in counts]
