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
    whole: str = convert(text)
    if len(whole) == len(text):
        return whole
    return "".join(convert(character)[:1] or character for character in text)


def simplified(text: str) -> str:
    """The text in Simplified characters, offset for offset. Simplified text is unchanged."""
    return text if _convert(text, "t2s") == text else _convert(text, "tw2s")


def traditional(text: str) -> str:
    """The text in Traditional characters, offset for offset."""
    return _convert(text, "s2tw")


def leaning(text: str) -> int:
    """Above zero for Traditional text, below for Simplified, and zero where it could be either."""
    han = "".join(HAN.findall(text))
    return len(han.encode("big5", "ignore")) - len(han.encode("gb2312", "ignore"))
