"""The files and the measures of the CGED shared task."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from zici.errors import ZiciError
from zici.findings import Finding
from zici.messages import Message, about

TYPES = {"zh-selection": "S", "zh-redundant": "R", "zh-missing": "M", "zh-order": "W"}
#: Each level, and how many of an error's fields it compares.
LEVELS = {"detection": 0, "identification": 1, "position": 3}

_UNIT = re.compile(r"\s*\(sid=([^\s(),]+)\)(?:\t| *)(.*)")
#: The 2015 and 2016 files name the types in full, and later ones add corrections after them.
_ANSWER = re.compile(
    r"\s*([^\s,]+)\s*,\s*(?:correct\s*|(\d{1,9})\s*,\s*(\d{1,9})\s*,\s*([SRMWD])[a-z]*\s*(?:,.*)?)",
    re.IGNORECASE,
)


class Error(NamedTuple):
    """Places count from 1, and both are inside the error. A gap is at the character after it."""

    type: str
    first: int
    last: int


class Scores(NamedTuple):
    accuracy: float
    precision: float
    recall: float
    f1: float


#: The errors of each unit, by its id.
Answers = Mapping[str, set[Error]]


def _lines(text: str, form: re.Pattern[str], name: str, wanted: Message) -> Iterator[re.Match[str]]:
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        if match := form.fullmatch(line):
            yield match
        elif line.strip():
            wrong = Message(
                "a line must be like {wanted}, not {line}", "每行应形如{wanted}，而不是 {line}"
            )
            raise ZiciError(
                about(f"{name}:{number}", wrong.filled(wanted=wanted, line=f"{line!r:.50}"))
            )


def read_units(text: str, name: str) -> dict[str, str]:
    """The text of each unit, by its id. `name` is for messages."""
    units: dict[str, str] = {}
    wanted = Message("“(sid=1)”, a tab and the text", "“(sid=1)”加制表符和正文")
    for match in _lines(text, _UNIT, name, wanted):
        if units.setdefault(match[1], match[2]) != match[2]:
            twice = Message("two different units have the id {id}", "有两个不同的单元编号都是 {id}")
            raise ZiciError(about(name, twice.filled(id=match[1])))
    if not units:
        raise ZiciError(about(name, Message("it has no units", "其中没有任何单元")))
    return units


def read_answers(text: str, name: str) -> Answers:
    answers: dict[str, set[Error]] = {}
    wanted = Message("“1, 3, 4, S” or “1, correct”", "“1, 3, 4, S”或“1, correct”")
    for match in _lines(text, _ANSWER, name, wanted):
        unit, first, last, letter = match.groups()
        errors = answers.setdefault(unit, set())
        if letter and not 0 < int(first) <= int(last):
            wrong = Message(
                "unit {unit} has an error from {first} to {last}",
                "单元 {unit} 的错误位置是 {first} 到 {last}",
            )
            raise ZiciError(about(name, wrong.filled(unit=unit, first=first, last=last)))
        if letter:
            errors.add(Error(letter.upper().replace("D", "W"), int(first), int(last)))
    return answers


def errors_of(findings: Iterable[Finding]) -> set[Error]:
    return {Error(TYPES[f.code], f.start + 1, f.marked_end) for f in findings if f.code in TYPES}


def written(answers: Answers) -> Iterator[str]:
    for unit, errors in answers.items():
        for letter, first, last in sorted(errors, key=lambda error: error[1:]):
            yield f"{unit}, {first}, {last}, {letter}"
        if not errors:
            yield f"{unit}, correct"


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def false_positive_rate(given: Answers, gold: Answers) -> float:
    flagged = [bool(given[unit]) for unit, errors in gold.items() if not errors]
    return _share(sum(flagged), len(flagged))


def scores(given: Answers, gold: Answers, level: str) -> Scores:
    """Over the units of `gold`."""
    output, wanted = (
        {(unit, *error[: LEVELS[level]]) for unit in gold for error in answers[unit]}
        for answers in (given, gold)
    )
    right, passed = len(output & wanted), [not gold[unit] for unit in gold if not given[unit]]
    return Scores(
        _share(right + sum(passed), len(output) + len(passed)),
        _share(right, len(output)),
        _share(right, len(wanted)),
        _share(2 * right, len(output) + len(wanted)),
    )
