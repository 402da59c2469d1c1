"""`zici check`."""

import sys
from argparse import Namespace
from contextlib import closing

from zici.cli.batch import Batch
from zici.cli.reports import GithubReport, JsonReport, Report, SarifReport, TextReport
from zici.reports.html import HtmlReport

REPORTS: dict[str, type[Report]] = {
    "text": TextReport,
    "json": JsonReport,
    "github": GithubReport,
    "sarif": SarifReport,
    "html": HtmlReport,
}


def check(arguments: Namespace) -> int:
    batch, report, found = Batch(arguments), REPORTS[arguments.format](), False
    with closing(batch.checked()) as files:
        for file in files:
            found |= bool(file.findings)
            report.add(file)
            sys.stdout.flush()
    report.finish(batch.failures)
    sys.stdout.flush()
    return 2 if batch.failures else int(found)
