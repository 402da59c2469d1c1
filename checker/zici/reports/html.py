"""One self-contained page for a teacher: the class's commonest errors, and each essay marked up."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from zici.chinese.script import HAN
from zici.findings import NEIGHBOURS
from zici.messages import Message, counted
from zici.reports.checked import Checked
from zici.reports.essay import BOX, Essay, Note, essay_of
from zici.reports.explanations import is_chinese_grammar
from zici.reports.terminal import ACTIVE
from zici.reports.wording import translated
from zici.rules import title

#: How many rows each table of the summary has, and how many examples a row.
MOST_ROWS, MOST_EXAMPLES = 8, 3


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


def _in_clause(neighbours: str) -> str:
    """Those of a finding's neighbours, nearest first, that are in its clause."""
    own = _CLAUSE_END.split(neighbours)[0]
    return f"{own}…" if len(own) == NEIGHBOURS else own


def _example(note: Note) -> Example:
    """A change such as deleting 了, or 得 for 的, means nothing without its neighbours."""
    written, (_, before, after) = note.finding.reason.written, note.finding.context
    if not (is_chinese_grammar(note.finding) or (len(written) == 1 and HAN.match(written))):
        return Example(written, note.fix)
    return Example(written, note.fix, _in_clause(before[::-1])[::-1], _in_clause(after))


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
        changes = Counter(_example(note) for _, note in group).most_common(MOST_EXAMPLES)
        in_essays = len({number for number, _ in group})
        rows.append((key, Tally(len(group), in_essays, [example for example, _ in changes])))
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
        changes = _commonest(self._essays, _example)
        return environment.get_template("report.html").render(
            language=self._language,
            essays=self._essays,
            topics=_commonest(self._essays, self._topic),
            repeated=[tally for _, tally in changes if tally.findings > 1],
            failures=failures,
            remarks=notes,
        )
