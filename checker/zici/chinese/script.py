"""Traditional text is checked in its Simplified form, and its fixes are converted back."""

import re
from functools import cache

from opencc import OpenCC

HAN = re.compile("[\u3400-\u9fff]+")


@cache
def _converter(name: str) -> OpenCC:
    return OpenCC(name)


def _convert(text: str, name: str) -> str:
    """Convert by phrase where that keeps every offset, and otherwise by character."""
    convert = _converter(name).convert

    def run(match: re.Match[str]) -> str:
        whole: str = convert(match[0])
        return whole if len(whole) == len(match[0]) else "".join(convert(c)[0] for c in match[0])

    return HAN.sub(run, text)


def simplified(text: str) -> str:
    """The text in Simplified characters, offset for offset. Simplified text is unchanged."""
    return text if _convert(text, "t2s") == text else _convert(text, "tw2s")


def traditional(text: str) -> str:
    """The text in Traditional characters, offset for offset."""
    return _convert(text, "s2tw")


@cache
def _side(character: str) -> int:
    """A rare character, such as the 堃 of a name, is in Big5 alone but belongs to both scripts."""
    if character.encode("gb2312", "ignore"):
        return 0 if character.encode("big5", "ignore") else -1
    return int(_convert(character, "t2s") != character)


def leaning(text: str) -> int:
    """Above zero for Traditional text, below for Simplified, and zero where it could be either."""
    return sum(map(_side, "".join(HAN.findall(text))))
