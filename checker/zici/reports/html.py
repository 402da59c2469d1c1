"""One self-contained page for a teacher: the class's commonest errors, and each essay marked up."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from zici.messages import Message, counted
from zici.reports.checked import Checked
from zici.reports.essay import BOX, Essay, Note, essay_of
from zici.reports.explanations import is_chinese_grammar
from zici.reports.terminal import ACTIVE
from zici.reports.wording import translated
from zici.rules import title

#: How many rows each table of the summary has, and how many examples a row.
MOST_ROWS, MOST_EXAMPLES = 8, 3


#: An example of a point of grammar has up to so many characters of its clause on each side.
AROUND = 4
_CLAUSE_END = re.compile(r"\W")


class Example(NamedTuple):
    written: str
    fix: str | None
    before: str = ""
    after: str = ""


class Tally(NamedTuple):
    findings: int
    essays: int
    #: The commonest changes.
    examples: list[Example]


def _change(note: Note) -> tuple[str, str | None]:
    return note.finding.reason.written, note.fix


def _example(note: Note) -> Example:
    """A change such as deleting 了 means nothing without its neighbours."""
    if not is_chinese_grammar(note.finding):
        return Example(*_change(note))
    _, before, after = note.finding.context
    before, after = _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(after)[0]
    return Example(*_change(note), before[-AROUND:], after[:AROUND])


def _commonest[Key: Hashable](
    essays: list[Essay], key_of: Callable[[Note], Key]
) -> list[tuple[Key, Tally]]:
    """What most essays have comes first, so that one writer's habit does not lead the class's."""
    groups: dict[Key, list[tuple[int, Note]]] = defaultdict(list)
    for number, essay in enumerate(essays):
        for note in essay.notes:
            groups[key_of(note)].append((number, note))
    rows = []
    for key, group in groups.items():
        changes = Counter(_change(note) for _, note in group).most_common(MOST_EXAMPLES)
        in_essays = len({number for number, _ in group})
        examples = {_change(note): _example(note) for _, note in reversed(group)}
        rows.append((key, Tally(len(group), in_essays, [examples[own] for own, _ in changes])))
    return sorted(rows, key=lambda row: (-row[1].essays, -row[1].findings))


def _without_controls(value: object) -> object:
    """The template escapes the rest. It passes its own markup as a subclass of `str`."""
    if type(value) is not str:
        return value
    return ACTIVE.sub(lambda match: match[0] if match[0] in "\t\r\n" else "\ufffd", value)


def _css_escaped(text: str) -> str:
    return "".join(f"\\{ord(character):06x}" for character in text)


class HtmlReport:
    """The summary comes first, so nothing is written until the end."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._essays: list[Essay] = []

    def start(self) -> str:
        return ""

    def add(self, file: Checked) -> str:
        self._essays.append(essay_of(file))
        return ""

    def _topic(self, note: Note) -> str:
        return translated(title(note.finding.rule, note.finding.reason.kind), self._language)

    def finish(self, failures: list[str], notes: list[str]) -> str:
        from jinja2 import Environment, PackageLoader, StrictUndefined

        environment = Environment(
            loader=PackageLoader("zici.reports", "."),
            autoescape=True,
            finalize=_without_controls,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        environment.filters.update(translated=translated, css_escaped=_css_escaped)
        environment.globals.update(Message=Message, counted=counted, BOX=BOX, MOST_ROWS=MOST_ROWS)
        changes = _commonest(self._essays, _change)
        return environment.get_template("report.html").render(
            language=self._language,
            essays=self._essays,
            topics=_commonest(self._essays, self._topic),
            repeated=[tally for _, tally in changes if tally.findings > 1],
            failures=failures,
            remarks=notes,
        )
