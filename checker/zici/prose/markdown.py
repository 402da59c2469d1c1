"""Markdown: CommonMark with tables, math, footnotes and front matter."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

import pyromark
from pyromark import Options

from zici.prose import directives
from zici.prose.blocks import Memory, by_parts
from zici.prose.literals import as_object, mask_literals
from zici.prose.marks import BREAK, OBJECT
from zici.prose.readings import Reading, assemble
from zici.prose.wraps import line_around, line_end

_PARSER = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
_TRANSPARENT = {"Emphasis", "Strong", "Link", "FootnoteReference", "TaskListMarker"}
#: Links whose visible text is also their target, so that a fix would break them.
_SELF_NAMING = {"Autolink", "Email", "Shortcut", "Collapsed"}
#: Code, and what a script or a server fills in.
_CODE_TAG = re.compile(
    rb"<(code|kbd|samp|tt|var)\b[^>]*>.{0,400}?</\1>|<(\w+)\b[^>]*></\2>|<(?:\?|!--#)[^>]*>",
    re.DOTALL,
)
_COMMENT = re.compile(r"<!--\s*zici.*", re.IGNORECASE)
_HEADING = re.compile(r"#+ +(.*?)[ #]*")
_LINE_TAG = re.compile(r"</?(br|p|div|li|td|th|rt|hr)\b", re.IGNORECASE)
#: Math is left to `mask_literals`, because the parser takes two prices for its delimiters. Only
#: blocks are masked beforehand, so that their lines are not read as lists or headings.
_MATH_BLOCK = re.compile(r"^ *(?:\$\$\s*\n[^$]+\n *\$\$|\\\[\s*\n.{1,2000}?\n *\\\])", re.M | re.S)
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \r]*\n(?![ \r]*\n).*?^(?:\1|\.\.\.)[ \r]*$", re.M | re.S)
#: After a blank line, text that is not indented is outside every list and quotation before it.
_BOUNDARY = re.compile(r"\n(?:[ \t\r]*+\n)++(?![ \t\r])")
_BRACKETED = re.compile(r"\[([^\[\]]{1,200})\]")
#: That of a footnote, or of a link: a target, and then at most a title.
_DEFINITION = re.compile(
    r"""\n[ >]*+\[(\^[^\[\]]+(?=\]:)|[^\[\]]+(?=\]:\s*+(?:<|\S++(?:\s*$|\s+["'(]))))""", re.M
)


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _names_itself(link: Any) -> bool:
    kind, detail = _named(link["link_type"])
    return kind in _SELF_NAMING or (kind == "WikiLink" and not detail["has_pothole"])


def _readings(source: bytes) -> Iterator[Reading]:
    """Byte ranges in order, with what each reads as. The bytes between them are hidden."""
    for event, place in _PARSER.events_with_range(source.decode()):
        start, end = place["start"], place["end"]
        kind, value = _named(event)
        tag, detail = _named(value) if kind in ("Start", "End") else (kind, value)
        if kind == "Text":
            yield start, end, value
        elif kind == "SoftBreak":
            recent = source[max(start - 200, 0) : start].rpartition(b"\n")[2]
            following = source[end : end + 200].partition(b"\n")[0].lstrip(b"> *_[")
            lines = (line.decode(errors="ignore") for line in (recent.rstrip(b"*_"), following))
            yield start, end, line_end(next(lines), next(lines), titles=False)
        elif kind in ("Html", "InlineHtml") and (comment := _COMMENT.search(value)):
            yield start, end, directives.mark(comment[0])
        elif kind == "InlineHtml":
            if code := _CODE_TAG.match(source, start):
                yield start, code.end(), OBJECT
            elif _LINE_TAG.match(value):
                yield start, end, BREAK
        elif kind == "Code" or (kind == "Start" and tag == "Link" and _names_itself(detail)):
            yield start, end, OBJECT
        elif kind == "Start" and tag == "CodeBlock":
            yield start, end, BREAK
        elif tag not in _TRANSPARENT:
            edge = end if kind == "End" else start
            yield edge, edge, BREAK


def _label(written: str) -> str:
    return " ".join(written.split()).casefold()


def _part(text: str, last: bool, defined: frozenset[str]) -> str | None:
    """The parser is given the definitions that the part refers to, and a letter after it.

    That letter is hidden if the part leaves code or HTML open.
    """
    used = defined.intersection(map(_label, _BRACKETED.findall(text))) if defined else ()
    before = "".join(f"[{label}]: #\n\n" for label in used) + "***\n\n" * bool(used)
    source = (before + text + "x" * (not last)).encode(errors="replace")
    masked = assemble(source, _readings(source))[len(before) :]
    return mask_literals(masked[: len(text)]) if last or masked.endswith("x") else None


def mask(text: str, memory: Memory) -> str:
    if "$$" in text or "\\[" in text:
        text = _MATH_BLOCK.sub(lambda match: as_object(len(match[0])), text)
    if matter := _FRONT_MATTER.match(text):
        text = "\n" * matter.end() + text[matter.end() :]
    labels = map(_label, _DEFINITION.findall(f"\n{text}"))
    # An unchanged set is the same object as before, which is quick to compare.
    defined: frozenset[str] = memory.of(frozenset)(tuple(labels))
    read, none = memory.of(_part), frozenset[str]()
    return by_parts(
        text, _BOUNDARY, lambda part, last: read(part, last, defined if "[" in part else none)
    )


def write(source: str, at: int, old: str, new: str) -> str | None:
    """A heading that the document links to must keep its words."""
    if heading := _HEADING.fullmatch(line_around(source, at).strip()):
        anchor = re.sub(r"[^\w -]", "", heading[1]).lower().replace(" ", "-")
        if any(f"(#{form})" in source for form in (anchor, quote(anchor))):
            return None
    return re.sub(r"[*`\[\]<|\\]|\b_|_\b", r"\\\g<0>", new)
