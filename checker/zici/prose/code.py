"""Source code: its comments and docstrings, which are read as plain text."""

import re
import time
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from tree_sitter import Language, Parser, Query, QueryCursor, Tree

from zici.prose import plain
from zici.prose.blocks import Memory
from zici.prose.marks import BREAK, UNREAD
from zici.prose.pieces import Piece, assemble

#: The parser's time, which is over ten times what real code needs.
SECONDS, SECONDS_PER_BYTE = 1.0, 3e-6
_PIECE = 4096
_COMMENTS = (
    "comment",
    "line_comment",
    "block_comment",
    "multiline_comment",
    "documentation_comment",
)
_DOCSTRINGS = """
    (module . (comment)* . (expression_statement (string) @prose))
    (function_definition body: (block . (expression_statement (string) @prose)))
    (class_definition body: (block . (expression_statement (string) @prose)))
    ((expression_statement (assignment)) . (expression_statement (string) @prose))
"""
#: The parser takes all that follows #define for its value, a // comment included.
_MACRO_VALUE = re.compile(rb"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)'|[^/]|/(?!/))*+""", re.DOTALL)
#: Comments that a compiler reads, and those that Go's tests compare their output with.
_PRAGMA = re.compile(r"//(?:go:|line |export )|///\s*<reference\b")
_EXPECTED_OUTPUT = re.compile(r"//[ \t]*(?:Unordered o|O)utput:.*(?:\n[ \t]*//.*)*")
#: Examples of code, as the documentation tools of each language mark them.
_EXAMPLE = re.compile(
    r"""<(pre|code)\b(?:[^<]|<(?!/?\1))*+
    | [\\@](?:code|verbatim|example)\b(?:[^\\@*]|\*(?!/)){0,2000}
    | ^[ \t]*+(?://[/!]?|\*|\#)(?:\t|[ ]{4}).*
    | ^(?P<margin>[ ]*+).*::[ \r]*(?:\n(?:(?P=margin)[ \t].*|[ \r]*$))+""",
    re.MULTILINE | re.VERBOSE,
)
_OPENER = re.compile(r"//[/!]?|/\*[*!]?|\#+!?|--+(?:\[=*\[)?|[rRuU]?(?:\"\"\"|'''|\"|')|=begin")
_CLOSER = re.compile(r"(?:\*+/|\]=*\]|\"\"\"|'''|\"|'|=end)\Z")
#: A line of a comment, without the star or the slashes that may lead it.
_LINE = re.compile(r"^[ \t]*+(?:(?:\*(?!\S)|///)[ \t]*+)?([^\r\n]*)", re.MULTILINE)
#: An example at Python's prompt runs to the next blank line.
_DOCTEST = re.compile(r"^>>>.*(?:\n.+)*", re.MULTILINE)
#: A tag such as @param starts a paragraph.
_TAG = re.compile(r"[@:\\]\w")


@cache
def _grammar(package: str, function: str) -> tuple[Language, Query]:
    language = Language(getattr(import_module(f"tree_sitter_{package}"), function)())
    kinds = [kind for kind in _COMMENTS if language.id_for_node_kind(kind, True)]
    query = "".join(f"({kind}) @prose" for kind in kinds) + _DOCSTRINGS * (package == "python")
    if language.id_for_node_kind("preproc_arg", True):
        query += "(preproc_arg) @macro"
    return language, Query(language, query)


def _parsed(language: Language, source: bytes) -> Tree:
    """Recovering from errors takes quadratic time in some garbage, so there is a limit."""
    deadline = time.thread_time() + SECONDS + SECONDS_PER_BYTE * len(source)
    try:
        return Parser(language).parse(
            lambda at, _: source[at : at + _PIECE],
            progress_callback=lambda *_: time.thread_time() > deadline,
        )
    except ValueError as error:
        raise TimeoutError from error


def _lines(text: str, package: str, function: str) -> Iterator[tuple[int, int]]:
    """The span of each line of each comment, without its markers."""
    language, query = _grammar(package, function)
    source = text.encode(errors="replace")
    found = QueryCursor(query).captures(_parsed(language, source).root_node)
    byte = offset = 0
    ranges = [node.byte_range for node in found.get("prose", ())]
    for low, high in (node.byte_range for node in found.get("macro", ())):
        if (value := _MACRO_VALUE.match(source, low, high)) and value.end() < high:
            ranges.append((value.end(), high))
    for low, high in sorted(ranges):
        if low < byte:
            continue
        start = offset + len(source[byte:low].decode())
        byte, offset = high, start + len(source[low:high].decode())
        comment = text[start:offset].rstrip()
        if _PRAGMA.match(comment):
            continue
        opener = _OPENER.match(comment)
        first = opener.end() if opener else 0
        is_block = not comment.startswith(("//", "#", "--")) or comment.startswith("--[")
        body = _CLOSER.sub("", comment[first:]) if is_block else comment[first:]
        for line in _LINE.finditer(body):
            yield start + first + line.start(1), start + first + line.end(1)


def mask(text: str, memory: Memory, package: str, function: str = "language") -> str:
    try:
        spans = list(_lines(text, package, function))
    except TimeoutError:
        return UNREAD.ljust(len(text), BREAK)
    parts, last = [], 0
    for start, end in spans:
        gap = text[last:start]
        follows = gap.count("\n") == 1 and not gap.strip("/*#!- \t\r\n") and "*/" not in gap
        parts += ["\n" if follows and not _TAG.match(text, start) else "\n\n", text[start:end]]
        last = end
    prose = _DOCTEST.sub(lambda match: BREAK * len(match[0]), "".join(parts))
    masked = plain.mask(prose, memory, titles=False)
    pieces: list[Piece] = []
    at = last = 0
    for (start, end), joint in zip(spans, parts[::2], strict=True):
        pieces.append((last, start, masked[at] if joint == "\n" else BREAK))
        at, last = at + len(joint) + end - start, end
        pieces.append((start, end, masked[at - (end - start) : at]))
    return assemble(text, pieces)


def referable(text: str) -> list[tuple[int, int]]:
    found = (match for kind in (_EXPECTED_OUTPUT, _EXAMPLE) for match in kind.finditer(text))
    return [match.span() for match in found] + plain.referable(text)


def write(source: str, at: int, old: str, new: str) -> str | None:
    """New text may not end the comment or the docstring."""
    return None if re.search(r'\*/|\]\]|["\\]|\'\'', new) else new
