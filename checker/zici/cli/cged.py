"""`zici cged`."""

import sys
from argparse import Namespace

from zici.cli.batch import Batch
from zici.cli.console import Console
from zici.cli.jobs import Job, read_input
from zici.documents.encodings import decode
from zici.errors import ZiciError, cause_of
from zici.messages import Message, about, counted
from zici.papers import cged as shared_task
from zici.papers.cged import LEVELS, Answers, Scores
from zici.reports.terminal import printable
from zici.settings.files import located


def _text(path: str, encoding: str | None) -> str:
    try:
        return decode(read_input(path), encoding).text
    except (OSError, ZiciError) as error:
        raise ZiciError(about(path, cause_of(error))) from error


def _gold(path: str, encoding: str | None, units: dict[str, str], console: Console) -> Answers:
    gold = shared_task.read_answers(_text(path, encoding), path)
    if not gold:
        raise ZiciError(about(path, Message("it has no answers", "其中没有任何答案")))
    if absent := [unit for unit in gold if unit not in units]:
        lacking = Message(
            "the input lacks {units}, from {first}", "输入缺少 {units}，第一个是 {first}"
        )
        count = counted(len(absent), "unit", "个单元")
        raise ZiciError(about(path, lacking.filled(units=count, first=absent[0])))
    if len(units) > len(gold):
        unscored = Message("no answer for {units}, so not scored", "有 {units}没有答案，不计分")
        count = counted(len(units) - len(gold), "unit", "个单元")
        console.tell(about(path, unscored.filled(units=count)))
    return gold


def _print_scores(given: Answers, gold: Answers) -> None:
    print(f"false positive rate {shared_task.false_positive_rate(given, gold):.4f}")
    print(f"{'level':14}" + "".join(f"{name:>10}" for name in Scores._fields))
    for level in LEVELS:
        values = shared_task.scores(given, gold, level)
        print(f"{level:14}" + "".join(f"{value:10.4f}" for value in values))


def cged(arguments: Namespace, console: Console) -> int:
    path, batch = arguments.input, Batch(arguments, console)
    units = shared_task.read_units(_text(path, arguments.encoding), path)
    gold = arguments.gold and _gold(arguments.gold, arguments.encoding, units, console)
    settings = batch.settings_in(located(path).parent)
    texts = {f"(sid={unit})": text.encode() for unit, text in units.items()}
    jobs = [
        Job(name, len(data), settings, "text", "utf-8", data=data) for name, data in texts.items()
    ]
    found = [shared_task.errors_of(unit.findings) for unit in batch.checked(jobs)]
    if console.failures:
        return 2
    given = dict(zip(units, found, strict=True))
    if gold:
        _print_scores(given, gold)
    else:
        sys.stdout.writelines(f"{printable(line)}\n" for line in shared_task.written(given))
    sys.stdout.flush()
    return 0
