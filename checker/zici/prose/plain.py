"""Plain text: everything is prose, except code, math and addresses."""

import re
from functools import partial

from zici.prose import directives, front_matter
from zici.prose.blocks import Memory, by_blocks, by_parts
from zici.prose.literals import mask_display_math, mask_literals
from zici.prose.marks import BREAK, HIDDEN
from zici.prose.wraps import WRAPPED, line_end

_FENCED = re.compile(r"^```[^`\n]*\n(?:(?!```)[^\n]*\n)*+```", re.MULTILINE)
#: A quoted line, and what stands between marks that may be a fence or an ornament.
_QUOTED_OR_FENCED = re.compile(r"^[ \t]*>[^\n]*|(~~~|```)(?:(?!\1).)++\1", re.MULTILINE | re.DOTALL)
_FRONT_MATTER = re.compile(r"\A---[ \r]*\n(?=[\w-]+:).*?^---[ \r]*$", re.MULTILINE | re.DOTALL)
#: A blank line, or the end of a line after a full stop or before an indented one.
_BOUNDARY = re.compile(r"(\n(?:[\r\n]++|(?<=[。！？]\n)|(?<=[。！？]\r\n)|(?=[\t\u3000])))")
#: An indented line, or a list item, starts a paragraph.
_LINE = re.compile(r"([^\r\n]*+)(\r?\n|\r|\Z)((?=[\r\n\t\u3000]| *(?:[-*•]|\d+[.)]) ))?")
#: Plain text has no comments, so a directive is whatever ends a line.
_DIRECTIVE = re.compile(
    f"{directives.ATTEMPT.pattern}[-a-z]*+(?=[ -/:-@\\]\\r]*+$)", directives.ATTEMPT.flags | re.M
)


def _marked(match: re.Match[str]) -> str:
    mark = directives.mark(match[0])
    return mark.ljust(len(match[0]), BREAK) if mark else match[0]


def _join(titles: bool, match: re.Match[str]) -> str:
    line, end, paragraph = match.groups()
    following = match.string[match.end() : match.end() + 2 * WRAPPED].partition("\n")[0]
    mark = line_end(line, following, titles) if paragraph is None else BREAK
    return line + mark.ljust(len(end), HIDDEN)[: len(end)]


def _paragraph(text: str, titles: bool) -> str:
    text = _DIRECTIVE.sub(_marked, text)
    return mask_literals(_LINE.sub(partial(_join, titles), text))


def _part(text: str, titles: bool) -> str:
    return by_blocks(text, _BOUNDARY, partial(_paragraph, titles=titles))


def mask(text: str, memory: Memory, titles: bool = True) -> str:
    matter = found[0] if (found := _FRONT_MATTER.match(text)) else ""
    text = text[len(matter) :]
    if "```" in text:
        text = _FENCED.sub(lambda match: BREAK * len(match[0]), text)
    read = memory.of(_part)
    body = by_parts(mask_display_math(text), _BOUNDARY, lambda part, _: read(part, titles))
    return front_matter.mask(matter) + body


def referable(text: str) -> list[tuple[int, int]]:
    kinds = (_FRONT_MATTER, _QUOTED_OR_FENCED)
    return [match.span() for kind in kinds for match in kind.finditer(text)]


def write(source: str, at: int, old: str, new: str) -> str | None:
    matter = _FRONT_MATTER.match(source)
    return front_matter.write(new) if matter and at < matter.end() else new
