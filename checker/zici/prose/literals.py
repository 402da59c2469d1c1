"""Code, math and addresses that stand in running text of any format."""

import re

from zici.prose.marks import BREAK, HIDDEN, OBJECT

_STOP = f"\\r\\n{BREAK}"
_HAN = "\u3400-\u9fff"
#: Chinese follows an address or a path with no space. It is part of one only right after a
#: separator or a digit, and a letter after it starts something else.
_ADDRESS_END = rf'\s{BREAK}\u3000<>"，。；、！？“”（）：—…「」【】'
_ADDRESS = rf"(?:[^{_ADDRESS_END}{_HAN}]|(?<![A-Za-z,;!)])[{_HAN}]++)+"
_SEGMENT = rf"(?:[\w.%+-]|(?<![A-Za-z])[{_HAN}]{{1,12}}+(?![A-Za-z]))"
_LITERAL = re.compile(
    rf"""
      `[^`{_STOP}]+`
    | \$(?!\s)[^$，。；{_STOP}]+(?<!\s)\$(?![\dA-Z{{])  # not $5 or $HOME
    | \\\([^{_STOP}]{{1,400}}?\\\)
    | \b(?:https?://|ftp://|file://|www\.)
      (?: [\w.:-]++(?<=\w)(?=[{_HAN}]) | {_ADDRESS}(?<![.,;:!?)]) )
    | (?:(?<=\w)\(|=[ ]?)(["'])[^"'{_STOP}]{{1,200}}\1  # a string in a line of code
    | \{{[{{%][^{{}}{_STOP}]+[%}}]\}}  # a template's tag
    | (?<![\w.-])(?:[\w.-]++|[A-Z]:)[/\\](?:{_SEGMENT}|[/\\]){{1,80}}\.[a-z]{{1,4}}\b  # a path
    | (?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+
    """,
    re.VERBOSE | re.ASCII,
)
#: It may span paragraphs. Backtick code comes first, because it may hold dollar signs.
_DISPLAY_MATH = re.compile(rf"`[^`{_STOP}]+`|\$\$(?:[^$。]|。(?!\s*[{_HAN}])){{1,2000}}\$\$")


def as_object(length: int) -> str:
    return OBJECT.ljust(length, HIDDEN)


def _masked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: as_object(len(match[0])), text)


def mask_display_math(text: str) -> str:
    return _masked(_DISPLAY_MATH, text) if "$$" in text else text


def mask_literals(text: str) -> str:
    return _masked(_LITERAL, mask_display_math(text))
