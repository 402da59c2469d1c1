"""`zici check`."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TextIO

from zici.cli.batch import Batch
from zici.cli.console import Console
from zici.cli.jobs import Job
from zici.documents.saving import save
from zici.errors import ZiciError, cause_of
from zici.messages import Message, about
from zici.reports.checked import Report, not_checked
from zici.reports.formats import GithubReport, JsonReport, SarifReport, TextReport
from zici.reports.html import HtmlReport

REPORTS: dict[str, type[Report]] = {
    "text": TextReport,
    "json": JsonReport,
    "github": GithubReport,
    "sarif": SarifReport,
    "html": HtmlReport,
}


def _is_checked(output: Path, jobs: list[Job]) -> bool:
    return output.is_file() and any(job.size and output.samefile(job.path) for job in jobs)


@contextmanager
def _destination(output: Path | None, jobs: list[Job]) -> Iterator[TextIO]:
    """Standard output, or a file that is saved once the report is whole."""
    if not output or str(output) == "-":
        yield sys.stdout
        return
    if _is_checked(output, jobs):
        own = Message("--output would overwrite this text", "--output 会覆盖这个待检查的文件")
        raise ZiciError(about(output, own))
    os.stat(output.parent)  # fail before the work, and not after it
    yield (report := io.StringIO())
    data = report.getvalue().encode(errors="backslashreplace")
    try:
        if output.exists() and not output.is_file():
            output.write_bytes(data)  # a device or a pipe
        else:
            save(output, data, output.read_bytes() if output.exists() else None)
    except (OSError, ZiciError) as error:
        raise ZiciError(about(output, cause_of(error))) from error


def check(arguments: Namespace, console: Console) -> int:
    batch, report = Batch(arguments, console), REPORTS[arguments.format](console.language)
    jobs, found = list(batch.jobs()), False
    with _destination(arguments.output, jobs) as out, closing(batch.checked(jobs)) as files:
        out.write(report.start())
        for file in files:
            found |= bool(file.findings)
            out.write(report.add(file))
            out.flush()
        notes = [not_checked(batch.unknown)] if batch.unknown else []
        out.write(report.finish(console.failures, [console.words(note) for note in notes]))
        out.flush()
    if arguments.format != "text" or arguments.output:
        for note in notes:
            console.tell(note)
    return 2 if console.failures else int(found)
