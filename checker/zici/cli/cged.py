"""`zici cged`."""

import sys
from argparse import Namespace

from zici.cli.batch import Batch
from zici.cli.jobs import Job, read_input
from zici.errors import ZiciError
from zici.files import decoded, located
from zici.papers import cged as shared_task
from zici.papers.cged import LEVELS, Answers, Scores
from zici.reports.terminal import counted, printable, tell


def _text(path: str, encoding: str) -> str:
    try:
        return decoded(read_input(path), encoding)
    except (OSError, ZiciError) as error:
        raise ZiciError(f"{path}: {getattr(error, 'strerror', error)}") from error


def _gold(path: str, encoding: str, units: dict[str, str]) -> Answers:
    gold = shared_task.read_answers(_text(path, encoding), path)
    if not gold:
        raise ZiciError(f"{path}: it has no answers")
    if absent := [unit for unit in gold if unit not in units]:
        raise ZiciError(f"{path}: the input lacks {counted(len(absent), 'unit')}, from {absent[0]}")
    if len(units) > len(gold):
        tell(f"{path}: no answer for {counted(len(units) - len(gold), 'unit')}, so not scored")
    return gold


def _print_scores(given: Answers, gold: Answers) -> None:
    print(f"false positive rate {shared_task.false_positive_rate(given, gold):.4f}")
    print(f"{'level':14}" + "".join(f"{name:>10}" for name in Scores._fields))
    for level in LEVELS:
        values = shared_task.scores(given, gold, level)
        print(f"{level:14}" + "".join(f"{value:10.4f}" for value in values))


def cged(arguments: Namespace) -> int:
    path, batch = arguments.input, Batch(arguments)
    units = shared_task.read_units(_text(path, arguments.encoding), path)
    gold = arguments.gold and _gold(arguments.gold, arguments.encoding, units)
    settings = batch.settings_in(located(path).parent)
    texts = {f"(sid={unit})": text.encode() for unit, text in units.items()}
    jobs = [Job(name, len(data), settings, "text", "utf-8", data) for name, data in texts.items()]
    found = [shared_task.errors_of(unit.findings) for unit in batch.checked(jobs)]
    if batch.failures:
        return 2
    given = dict(zip(units, found, strict=True))
    if gold:
        _print_scores(given, gold)
    else:
        sys.stdout.writelines(f"{printable(line)}\n" for line in shared_task.written(given))
    sys.stdout.flush()
    return 0
