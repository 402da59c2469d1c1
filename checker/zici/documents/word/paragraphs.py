"""Read the paragraphs of a story: the body, a header, a footer, or the notes."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from zici.documents.document import Place
from zici.documents.word.markup import Element, parse

#: Stands for what a reader sees but zici does not check, as in masked text.
OBJECT = "\ufffc"

_CHARACTERS = {"w:tab": "\t", "w:ptab": "\t", "w:br": "\n", "w:cr": "\n", "w:noBreakHyphen": "-"}
_OBJECTS = {"w:sym", "w:object", "w:pict", "wp:inline", "m:oMath", "m:oMathPara"}
#: Deleted text, the readings above characters, and formatting.
_SKIPPED = {"w:del", "w:moveFrom", "w:rt", "w:pPr", "w:rPr", "w:sdtPr"}
_INSERTIONS = ("w:ins", "w:moveTo")
_TABLE_LEVELS = {"w:tbl": "table", "w:tr": "row", "w:tc": "cell"}
_NOTE_REFERENCES = {"w:footnoteReference": "footnote", "w:endnoteReference": "endnote"}
_STRIKES = ("w:strike", "w:dstrike")
_WANTED = {
    *(*_CHARACTERS, *_OBJECTS, *_TABLE_LEVELS, *_NOTE_REFERENCES, *_STRIKES),
    *("w:body", "w:p", "w:t", "w:rPr", "w:pStyle", "w:rStyle", "w:fldChar", "w:altChunk"),
    *("mc:Choice", "w:txbxContent"),
}
#: The names of styles, as Word, WPS, LibreOffice and pandoc save them.
_CODE_STYLE = re.compile(
    r"\bcode\b|verbatim|preformatted|source text|^macro|(?-i:Tok$)|代[码碼]", re.IGNORECASE
)
_QUOTE_STYLE = re.compile("quot|block text|引用|引文", re.IGNORECASE)
#: Word shows a line end in the XML as a space.
_LINE_ENDS = str.maketrans("\r\n", "  ")


class Run(NamedTuple):
    """Byte offsets in the story of a stretch with one formatting."""

    start: int
    #: The end of its formatting, or 0 if it has none.
    formatted: int
    close: int
    end: int
    #: The start of the tracked insertion that it is in.
    insertion: int | None
    #: For a run in a text box or under a reading, the end of the outermost run around it.
    outer_end: int | None
    #: Whether it is struck out or quoted.
    guarded: bool


class Piece(NamedTuple):
    """One `w:t` element: its offset in the paragraph's text, and its bytes in the story."""

    at: int
    text: str
    start: int
    end: int
    run: Run


@dataclass(slots=True)
class Paragraph:
    #: The name of the archive's member that holds it.
    story: str
    place: Place
    text: str = ""
    #: They leave out tabs, breaks and objects, which an edit cannot change.
    pieces: list[Piece] = field(default_factory=list)
    #: Word saves each text box twice, for old and new readers. Both must get every edit.
    twins: list[Paragraph] = field(default_factory=list)

    def stretches(self, start: int, end: int) -> list[tuple[Piece, int, int]]:
        """The pieces of a span, each with its own share. A gap belongs with the text before it."""
        first = start if start < end else start - 1
        number = max(bisect_right(self.pieces, first, key=lambda piece: piece.at) - 1, 0)
        found = []
        while number < len(self.pieces) and (piece := self.pieces[number]).at <= end:
            low, high = max(start - piece.at, 0), min(end - piece.at, len(piece.text))
            if low < high:
                found.append((piece, low, high))
            elif low == high and start == end:
                return [(piece, low, high)]
            number += 1
        return found


def style_names(styles: bytes) -> dict[str, str]:
    """By their ids, which in Chinese editions of Word are only such as "a3"."""
    return {
        style.get("styleId"): name.get("val")
        for style in parse(styles, {"w:name"}).named("w:style")
        for name in style.named("w:name")
    }


class _Draft:
    """A paragraph while it is read."""

    def __init__(self, paragraph: Paragraph, style: str) -> None:
        self.paragraph, self.style = paragraph, style
        self.texts: list[str] = []
        self.length = 0
        #: For each open field, whether its code is being read, and not yet its result.
        self.fields: list[bool] = []

    def add(self, text: str) -> None:
        if not any(self.fields):
            self.texts.append(text)
            self.length += len(text)

    def add_piece(self, element: Element, run: Run) -> None:
        if element.text and not any(self.fields):
            piece = Piece(self.length, element.text, element.start, element.end, run)
            self.paragraph.pieces.append(piece)
            self.add(element.text.translate(_LINE_ENDS))

    def follow_field(self, mark: str) -> None:
        if mark == "begin":
            self.fields.append(True)
        elif self.fields and mark == "separate":
            self.fields[-1] = False
        elif self.fields:
            self.fields.pop()


class _Scope(NamedTuple):
    """Where an element is."""

    place: Place
    #: How many paragraphs, tables, rows or cells have been seen at this place.
    counts: Counter[str]
    draft: _Draft | None = None
    run: Run | None = None

    def numbered(self, kind: str) -> Place:
        self.counts[kind] += 1
        return (*self.place, (kind, self.counts[kind]))


class Story:
    """The paragraphs of one member of the archive, and the places where a comment can go."""

    def __init__(self, name: str, styles: dict[str, str], place: Place = ()) -> None:
        self.name, self._styles, self._place = name, styles, place
        self.paragraphs: list[Paragraph] = []
        #: The id of each note by its kind and number, and the end of its mark by its kind and id.
        self.note_ids: dict[tuple[str, int], str] = {}
        self.references: dict[tuple[str, str], int] = {}
        #: Whether it takes in another file, whose text is not read.
        self.has_embedded_text = False
        self._text_boxes = 0
        #: The root, and the body's first paragraph outside a table, or the body if it has none.
        #: Neither keeps its children.
        self.root = Element("", 0)
        self.top: Element | None = None

    def read(self, xml: bytes) -> None:
        root = parse(xml, _WANTED)
        self._children(root, _Scope(self._place, Counter()))
        self.root = replace(root, children=())
        for body in root.named("w:body"):
            self.top = replace(next(body.named("w:p"), body), children=())

    def _children(self, parent: Element, scope: _Scope) -> None:
        for element in parent.children:
            if element.name not in _SKIPPED:
                self._visit(element, parent, scope)

    def _visit(self, element: Element, parent: Element, scope: _Scope) -> None:
        name, draft, run = element.name, scope.draft, scope.run
        if name == "w:p":
            self._paragraph(element, scope)
        elif name == "w:r" and draft:
            self._run(element, parent, draft, scope)
        elif name == "w:t" and draft and run and parent.name == "w:r":
            draft.add_piece(element, run)
        elif name in _CHARACTERS and draft:
            draft.add(_CHARACTERS[name])
        elif name == "w:fldChar" and draft:
            draft.follow_field(element.get("fldCharType"))
        elif name in _NOTE_REFERENCES and run:
            self.references[_NOTE_REFERENCES[name], element.get("id")] = run.outer_end or run.end
        elif name in _TABLE_LEVELS:
            self._children(element, _Scope(scope.numbered(_TABLE_LEVELS[name]), Counter(), run=run))
        elif name in ("w:footnote", "w:endnote"):
            self._note(element, scope)
        elif name == "w:txbxContent":
            self._text_boxes += 1
            place = (*self._place, ("text box", self._text_boxes))
            self._children(element, _Scope(place, Counter(), run=run))
        elif name == "mc:AlternateContent":
            self._alternatives(element, scope)
        elif name == "w:altChunk":
            self.has_embedded_text = True
        elif name in _OBJECTS and draft:
            draft.add(OBJECT)
            self._children(element, scope._replace(draft=None))  # it may hold a text box
        else:
            self._children(element, scope)

    def _style(self, formatting: Iterator[Element], name: str) -> str:
        ids = (style.get("val") for own in formatting for style in own.named(name))
        return next((self._styles.get(own, own) for own in ids), "")

    def _paragraph(self, element: Element, scope: _Scope) -> None:
        self.paragraphs.append(paragraph := Paragraph(self.name, scope.numbered("paragraph")))
        draft = _Draft(paragraph, self._style(element.named("w:pPr"), "w:pStyle"))
        if not _CODE_STYLE.search(draft.style):
            self._children(element, scope._replace(draft=draft))
            paragraph.text = "".join(draft.texts)

    def _run(self, element: Element, parent: Element, draft: _Draft, scope: _Scope) -> None:
        style = self._style(element.named("w:rPr"), "w:rStyle")
        if _CODE_STYLE.search(style):
            draft.add(OBJECT)
            return
        formatting = next(element.named("w:rPr"), None)
        struck = formatting is not None and any(
            own.name in _STRIKES and own.get("val") not in ("0", "false", "off")
            for own in formatting.children
        )
        run = Run(
            element.start,
            formatting.end if formatting else 0,
            element.close,
            element.end,
            insertion=parent.start if parent.name in _INSERTIONS else None,
            outer_end=(scope.run.outer_end or scope.run.end) if scope.run else None,
            guarded=struck or bool(_QUOTE_STYLE.search(draft.style + style)),
        )
        self._children(element, scope._replace(run=run))

    def _note(self, element: Element, scope: _Scope) -> None:
        if element.get("type") in ("", "normal"):  # the others are the rules above the notes
            place = scope.numbered(element.name.removeprefix("w:"))
            self.note_ids[place[0]] = element.get("id")
            self._children(element, _Scope(place, Counter()))

    def _alternatives(self, element: Element, scope: _Scope) -> None:
        """The first is what Word shows. The others have copies of its paragraphs."""
        shown, *others = element.children
        known = len(self.paragraphs)
        self._children(shown, scope)
        for other in others:
            copy = Story(self.name, self._styles)
            copy._children(other, _Scope((), Counter(), run=scope.run))
            by_text: dict[str, deque[Paragraph]] = defaultdict(deque)
            for twin in copy.paragraphs:
                by_text[twin.text].append(twin)
            for paragraph in self.paragraphs[known:]:
                if by_text[paragraph.text]:
                    twin = by_text[paragraph.text].popleft()
                    paragraph.twins += [twin, *twin.twins]
