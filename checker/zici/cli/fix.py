"""`zici fix`."""

import difflib
import os
import re
import sys
import unicodedata
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from zici.cli.batch import Batch
from zici.cli.jobs import Checked
from zici.cli.walk import STANDARD_INPUT
from zici.documents.lines import Lines
from zici.documents.saving import replacing
from zici.errors import ZiciError
from zici.files import encoded_like
from zici.findings import Edit, Finding, edited
from zici.reports.explanations import choices
from zici.reports.terminal import ACTIVE, counted, excerpt, printable, tell
from zici.settings import GRAMMAR_RULES


class Asker:
    """Asks about each finding, until the user quits."""

    def __init__(self) -> None:
        self.done = False

    def _ask(self, file: Checked, lines: Lines, finding: Finding) -> str | None:
        fixes = {str(n): new for n, new in enumerate(finding.replacements, 1)}
        print("\n" + excerpt(file.path, lines, finding))
        shown = enumerate(choices(finding, file.settings.language), 1)
        menu = "  ".join(f"[{n}] {printable(new)}" for n, new in shown)
        if not fixes:
            print("No fix is offered: zici knows none, or it would disturb the markup.")
        while fixes:
            print(f"{menu}  [Enter] skip  [q] save and quit: ", end="", flush=True)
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


def _sure_edits(file: Checked, least: float) -> list[Edit]:
    sure = (f for f in file.findings if f.confidence >= least and f.replacements)
    return [Edit(f.start, f.end, f.replacements[0]) for f in sure if f.rule not in GRAMMAR_RULES]


def _print_diff(file: Checked, new: str) -> None:
    before, after = (re.findall(".*\n|.+", text) for text in (file.text, new))
    name = printable(Path(file.path).as_posix())
    name += "\t" * (" " in name)  # where patch takes the name to end
    for line in difflib.unified_diff(before, after, name, name):
        if sys.stdout.isatty():
            line = ACTIVE.sub(lambda match: match[0] if match[0] in "\t\n" else "", line)
        ending = "" if line.endswith("\n") else "\n\\ No newline at end of file\n"
        sys.stdout.buffer.write((line + ending).encode(errors="backslashreplace"))
    sys.stdout.buffer.flush()


def _save(file: Checked, new: str, encoding: str) -> None:
    path, data = Path(file.path), encoded_like(new, file.text, file.data, encoding)
    if not path.is_file() or not os.access(path, os.W_OK):
        raise ZiciError("it is read-only, or no longer a file")
    with replacing(path) as replacement:
        replacement.write(data)
        if path.read_bytes() != file.data:
            raise ZiciError("it changed while zici was reading it")


def fix(arguments: Namespace) -> int:
    if STANDARD_INPUT in arguments.paths and not arguments.diff:
        tell("fix changes saved files; for standard input, use --diff")
        return 2
    batch, asker = Batch(arguments), Asker()
    asking = not (arguments.auto or arguments.diff)
    made = left = 0
    with closing(batch.checked()) as files:
        for file in files:
            edits = asker.edits(file) if asking else _sure_edits(file, arguments.min_confidence)
            new = edited(file.text, tuple(edits), 0, len(file.text))
            try:
                if edits and arguments.diff:
                    _print_diff(file, new)
                elif edits:
                    _save(file, new, arguments.encoding)
            except BrokenPipeError:
                raise
            except (OSError, ZiciError) as error:
                batch.complain(f"{file.path}: not saved: {getattr(error, 'strerror', error)}")
                edits = []
            made, left = made + len(edits), left + len(file.findings) - len(edits)
            if asker.done:
                break
    advice = " Without --auto or --diff, zici asks about those." * (bool(left) and not asking)
    verb = "would be fixed" if arguments.diff else "fixed"
    tell(f"{counted(made, 'finding')} {verb}, {left} left.{advice}")
    return 2 if batch.failures else int(bool(left or (arguments.diff and made)))
