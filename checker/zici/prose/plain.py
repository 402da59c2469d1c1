"""Plain text: everything is prose, except code, math and addresses."""

import re

from zici.prose.literals import mask_literals
from zici.prose.marks import BREAK, HIDDEN
from zici.prose.wraps import line_end

_FENCED = re.compile(r"^```[^`\n]*\n(?:(?!```)[^\n]*\n)*+```", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---[ \r]*\n(?=[\w-]+:).*?^---[ \r]*$", re.MULTILINE | re.DOTALL)
#: An indented line, or a list item, starts a paragraph.
_LINE = re.compile(r"([^\r\n]*+)(\r?\n|\r|\Z)((?=[\r\n\t\u3000]| *(?:[-*•]|\d+[.)]) ))?")


def _join(match: re.Match[str]) -> str:
    line, end, paragraph = match.groups()
    mark = line_end(line) if paragraph is None else BREAK
    return line + mark.ljust(len(end), HIDDEN)[: len(end)]


def mask(text: str) -> str:
    for block in (_FRONT_MATTER, _FENCED):
        text = block.sub(lambda match: BREAK * len(match[0]), text)
    return mask_literals(_LINE.sub(_join, text))
