"""XML as a tree that knows where each element's bytes are, and edits to those bytes."""

import codecs
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from xml.parsers import expat

from zici.errors import ZiciError
from zici.messages import Message

#: Names have these prefixes whichever the file uses. Strict documents have the second of each pair.
_PREFIXES = {
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main": "w:",
    "http://purl.oclc.org/ooxml/wordprocessingml/main": "w:",
    "http://schemas.openxmlformats.org/officeDocument/2006/math": "m:",
    "http://purl.oclc.org/ooxml/officeDocument/math": "m:",
    "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing": "wp:",
    "http://purl.oclc.org/ooxml/drawingml/wordprocessingDrawing": "wp:",
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc:",
}
#: The attributes of these many elements are only Word's marks of its editing sessions.
_BARE = ("w:p", "w:r", "w:t", "w:rPr")
_MOST_DEPTH = 200
_TAG = re.compile(rb"""<([^\s/>]+)(?:[^>"']|"[^"]*"|'[^']*')*+>""")
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["']([\w-]+)""")
_DECLARATION = re.compile(r"\A<\?xml[^>]*>")
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})

DAMAGED = Message(
    "not a Word document, or a damaged one. Open it in Word or WPS, let that repair it, "
    "and save it as .docx",
    "不是 Word 文档，或者已经损坏。请用 Word 或 WPS 打开并修复，再另存为 .docx",
)


@dataclass(slots=True, eq=False)
class Element:
    name: str
    #: Byte offsets: of its start tag, of its end tag if it has one, and just past it.
    start: int
    close: int = 0
    end: int = 0
    attributes: dict[str, str] | None = None
    children: Sequence[Element] = ()
    text: str = ""

    def get(self, name: str) -> str:
        """An attribute, by its name without a prefix."""
        attributes = (self.attributes or {}).items()
        return next((value for key, value in attributes if key.rpartition(" ")[2] == name), "")

    def named(self, name: str) -> Iterator[Element]:
        return (child for child in self.children if child.name == name)


class Splice(NamedTuple):
    start: int
    end: int
    new: bytes


class Tag(NamedTuple):
    """A start tag as it is written."""

    whole: bytes
    name: bytes

    @property
    def is_empty(self) -> bool:
        return self.whole.endswith(b"/>")

    @property
    def prefix(self) -> bytes:
        """With its colon."""
        return self.name[: self.name.find(b":") + 1]

    @property
    def closing(self) -> bytes:
        return b"</%b>" % self.name


def tag_at(xml: bytes, start: int) -> Tag:
    match = _TAG.match(xml, start)
    assert match, "the parser found a start tag there"
    return Tag(match[0], match[1])


@lru_cache(1024)
def _short_name(name: str) -> str:
    namespace, _, local = name.rpartition(" ")
    return _PREFIXES.get(namespace, "") + local


def in_utf_8(xml: bytes) -> bytes:
    """Word writes UTF-8, and other programs may not."""
    if xml.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif (declared := _DECLARED_ENCODING.match(xml)) and declared[1].lower() != b"utf-8":
        encoding = declared[1].decode()
    else:
        return xml
    try:
        return _DECLARATION.sub(DECLARATION, xml.decode(encoding)).encode()
    except (LookupError, UnicodeError) as error:
        raise ZiciError(DAMAGED) from error


def parse(xml: bytes, wanted: Container[str]) -> Element:
    """The root. To save memory, the tree has only the wanted elements and those around them."""
    parser = expat.ParserCreate("utf-8", " ")
    path: list[tuple[Element, list[Element]]] = [(Element("", 0), [])]
    texts: list[str] = []

    def refuse(*_: object) -> None:
        raise ZiciError(DAMAGED)

    def enter(name: str, attributes: dict[str, str]) -> None:
        if len(path) > _MOST_DEPTH:
            refuse()
        element = Element(_short_name(name), parser.CurrentByteIndex)
        if attributes and element.name not in _BARE:
            element.attributes = attributes
        path.append((element, []))
        texts.clear()

    def leave(_: str) -> None:
        element, children = path.pop()
        if children or element.name in wanted or len(path) == 1:
            tag = tag_at(xml, element.start)
            element.close = element.start if tag.is_empty else parser.CurrentByteIndex
            if tag.is_empty:
                element.end = element.start + len(tag.whole)
            else:
                element.end = xml.index(b">", element.close) + 1
            element.children, element.text = children or (), "".join(texts)
            path[-1][1].append(element)
        texts.clear()

    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    parser.CharacterDataHandler, parser.buffer_text = texts.append, True
    # Word allows no document type, whose entities could expand without bound.
    parser.StartDoctypeDeclHandler = refuse
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        raise ZiciError(DAMAGED) from error
    return path[0][1][0]


def is_writable(text: str) -> bool:
    return not _NOT_IN_XML.search(text)


def escaped(text: str) -> bytes:
    return _NOT_IN_XML.sub("\ufffd", text).translate(_ESCAPES).encode()


def added(xml: bytes, element: Element, new: bytes, first: bool = False) -> Splice:
    """Put new children last in an element, or first."""
    tag = tag_at(xml, element.start)
    if tag.is_empty:
        return Splice(element.start, element.end, tag.whole[:-2] + b">" + new + tag.closing)
    at = element.start + len(tag.whole) if first else element.close
    return Splice(at, at, new)


def spliced(xml: bytes, splices: Iterable[Splice]) -> bytes:
    """Those at one offset stay in their order."""
    pieces, at = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [xml[at:start], new]
        at = end
    return b"".join([*pieces, xml[at:]])
