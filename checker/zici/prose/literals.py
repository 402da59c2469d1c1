"""Code, math and addresses that stand in running text of any format."""

import re

from zici.prose.marks import BREAK, HIDDEN, OBJECT

_STOP = f"\\r\\n{BREAK}"
_LITERAL = re.compile(
    rf"""
      `[^`{_STOP}]+`
    | \$(?!\s)[^$，。；{_STOP}]+(?<!\s)\$(?!\d)
    | \\\([^{_STOP}]{{1,400}}?\\\)
    | \b(?:https?://|ftp://|file://|www\.)[^\s{BREAK}\u3000<>"，。；、！？“”（）]+(?<![.,;:!?)])
    | (?:(?<=\w)\(|=[ ]?)(["'])[^"'{_STOP}]{{1,200}}\1  # a string in a line of code
    | \{{[{{%][^{{}}{_STOP}]+[%}}]\}}  # a template's tag
    | (?<![\w.-])[\w.-]+/[^\s{BREAK}，。；、！？]{{1,80}}\.[a-z]{{1,4}}\b  # a file's path
    | (?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+
    """,
    re.VERBOSE | re.ASCII,
)
#: It may span paragraphs. Backtick code comes first, because it may hold dollar signs.
_DISPLAY_MATH = re.compile(rf"`[^`{_STOP}]+`|\$\$[^$]{{1,2000}}\$\$")


def as_object(length: int) -> str:
    return OBJECT.ljust(length, HIDDEN)


def _masked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: as_object(len(match[0])), text)


def mask_display_math(text: str) -> str:
    return _masked(_DISPLAY_MATH, text) if "$$" in text else text


def mask_literals(text: str) -> str:
    return _masked(_LITERAL, mask_display_math(text))
