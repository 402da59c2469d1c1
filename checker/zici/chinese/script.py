"""Traditional text is checked in its Simplified form, and its fixes are converted back."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from opencc import OpenCC

HAN = re.compile("[\u3400-\u9fff]+")
#: Taiwan's form of each character that Hong Kong writes otherwise.
_TAIWANESE = {"裏": "裡", "着": "著", "衞": "衛", "綫": "線", "麪": "麵", "啓": "啟"}
#: Simplified characters that are standard in Hong Kong too.
_ALSO_HONG_KONG = "着户温卧葱脱悦税兑"


@cache
def converter(name: str) -> Callable[[str], str]:
    """One of OpenCC's. Given a bare name, OpenCC would look in the current folder first."""
    convert: Callable[[str], str] = OpenCC(
        str(files("opencc") / "clib/share/opencc" / f"{name}.json")
    ).convert
    return convert


def _convert(text: str, name: str) -> str:
    """Convert by phrase where that keeps every offset, and otherwise by character."""
    convert = converter(name)

    def run(match: re.Match[str]) -> str:
        whole = convert(match[0])
        return whole if len(whole) == len(match[0]) else "".join(convert(c)[0] for c in match[0])

    return HAN.sub(run, text)


def simplified(text: str) -> str:
    """The text in Simplified characters, offset for offset. Simplified text is unchanged."""
    text = text.replace("衞", "衛")  # the one form of Hong Kong's that OpenCC's t2s lacks
    return text if _convert(text, "t2s") == text else _convert(text, "tw2s")


@cache
def _side(character: str) -> int:
    """A rare character, such as the 堃 of a name, is in Big5 alone but belongs to both scripts."""
    if character.encode("gb2312", "ignore"):
        return 0 if character.encode("big5", "ignore") or character in _ALSO_HONG_KONG else -1
    return int(character in _TAIWANESE or _convert(character, "t2s") != character)


def leaning(text: str) -> int:
    """Above zero for Traditional text, below for Simplified, and zero where it could be either."""
    return sum(map(_side, "".join(HAN.findall(text))))


class Script(NamedTuple):
    """How a writer forms characters."""

    traditional: bool = False
    #: The forms of Hong Kong's that they use.
    local_forms: str = ""

    def write(self, text: str) -> str:
        """Simplified text in this script, offset for offset."""
        if not self.traditional:
            return text
        local = {_TAIWANESE[form]: form for form in self.local_forms}
        pairs = zip(text, _convert(text, "s2tw"), strict=True)
        # The 著 of 著名 is 著 everywhere.
        return "".join(new if new == old else local.get(new, new) for old, new in pairs)


def script_of(text: str, otherwise: Script | None = None) -> Script:
    """That of the text, as far as it shows one."""
    otherwise, own = otherwise or Script(), leaning(text)
    if own < 0 or not (own or otherwise.traditional):
        return Script()
    forms = {form for form in _TAIWANESE if form in text or form in otherwise.local_forms}
    if forms:
        forms.add("着")
    if forms and "裡" not in text and not otherwise.local_forms:
        forms.add("裏")
    return Script(True, "".join(sorted(forms)))
