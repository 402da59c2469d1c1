"""A checked file as its reader sees it: a title, paragraphs without markup, and numbered notes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zici.chinese.script import HAN, script_of
from zici.findings import Finding
from zici.prose.marks import BREAK, HIDDEN, MISTYPED, OBJECT, UNREAD
from zici.prose.wraps import width
from zici.reports.checked import Checked, masked_sections
from zici.reports.explanations import comparison, further_choices, lesson
from zici.reports.wording import translated

#: Stands for what was not checked, such as code or a picture.
BOX = "□"
#: The widest first line that is taken for a title. A Chinese character counts as two.
TITLE_WIDTH = 60

_SHOWN = str.maketrans({HIDDEN: "", MISTYPED: "", OBJECT: BOX, UNREAD: BOX})
_LINE_END = re.compile(r"\r\n?|\n")
_BETWEEN_PARAGRAPHS = re.compile(f"{BREAK}[{BREAK} \t\r\n]*")
_PROSE = re.compile(rf"[^\s{BOX}]")
_TITLE = re.compile(r".*[^。，、；：！.,;:!]")


class Note(NamedTuple):
    number: int
    finding: Finding
    #: The best fix. It is empty for a deletion, and None if zici knows no fix.
    fix: str | None
    #: What was written and each fix, with their readings if it is a slip.
    written: str
    fixes: list[str]
    #: The paragraph or cell, if the file has such.
    where: str
    #: Only the first note on a point of grammar has its pattern and example.
    lesson: list[str]


class Piece(NamedTuple):
    text: str
    note: Note | None = None


Paragraph = list[Piece]


class Essay(NamedTuple):
    path: str
    #: That of its notes, and the language tag of its own text.
    language: str
    text_language: str
    #: Its first paragraph, if that reads as a title.
    title: Paragraph
    paragraphs: list[Paragraph]
    notes: list[Note]
    has_boxes: bool


def _prose(file: Checked) -> str:
    """The masked text. Plain text has no markup to hide, so it is only cut into paragraphs."""
    sections = file.sections()
    masked = masked_sections(file.text, sections)
    if [section.syntax for section in sections] != ["text"]:
        return masked
    return _LINE_END.sub(
        lambda end: BREAK * len(end[0]) if masked[end.start()] == BREAK else end[0], file.text
    )


def _notes(file: Checked) -> Iterator[Note]:
    language, taught = file.language, set[str]()
    for number, finding in enumerate(file.findings, 1):
        kind, part = finding.reason.kind, file.content.part_at(finding.start)
        written, meant = comparison(finding, language)
        fix = finding.previews[0] if finding.previews else finding.reason.meant or None
        fixes = [] if fix is None else [meant, *further_choices(finding, language)]
        where = translated(part.name, language) if part else ""
        taught_here = [] if kind in taught else lesson(finding, language)
        yield Note(number, finding, fix, written, fixes, where, taught_here)
        taught.add(kind)


def _paragraphs(prose: str, notes: list[Note]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = [[]]

    def add_unmarked(text: str) -> None:
        first, *others = _BETWEEN_PARAGRAPHS.split(text.translate(_SHOWN))
        paragraphs[-1].append(Piece(first))
        paragraphs.extend([Piece(other)] for other in others)

    at = 0
    for note in notes:
        start, end = note.finding.start, note.finding.end
        add_unmarked(prose[at:start])
        paragraphs[-1].append(Piece(prose[start:end].translate(_SHOWN), note))
        at = end
    add_unmarked(prose[at:])
    return [own for own in paragraphs if any(note or _PROSE.search(text) for text, note in own)]


def _is_title(paragraph: Paragraph) -> bool:
    text = "".join(piece.text for piece in paragraph).strip()
    return width(text) <= TITLE_WIDTH and bool(_TITLE.fullmatch(text))


def _language_tag(prose: str) -> str:
    """A browser picks the forms of Chinese characters and marks by it."""
    if sum(map(len, HAN.findall(prose))) <= len(re.findall("[A-Za-z]+", prose)):
        return "en"
    return "zh-Hant" if script_of(prose).traditional else "zh-Hans"


def essay_of(file: Checked) -> Essay:
    prose, notes = _prose(file), list(_notes(file))
    paragraphs = _paragraphs(prose, notes)
    has_boxes = any(BOX in piece.text for paragraph in paragraphs for piece in paragraph)
    title = paragraphs.pop(0) if len(paragraphs) > 1 and _is_title(paragraphs[0]) else []
    return Essay(
        file.path, file.language, _language_tag(prose), title, paragraphs, notes, has_boxes
    )
