"""Whether a line end is a hard wrap inside a sentence, or ends a title, an item or a verse."""

from unicodedata import east_asian_width

from zici.prose.marks import BREAK, HIDDEN

#: Nobody wraps at fewer columns than this.
NARROWEST_WRAP = 40


def _wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def line_end(line: str) -> str:
    """What the end of this line reads as: nothing in Chinese, a space in English, or a break."""
    line = line.rstrip()[-NARROWEST_WRAP:]
    if len(line) + sum(map(_wide, line)) < NARROWEST_WRAP:
        return BREAK
    return HIDDEN if _wide(line[-1]) else " "
