"""Send a sentence to the checker of each language in it. Models load on first use, once."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from zici.chinese.script import HAN
from zici.findings import Flag

if TYPE_CHECKING:
    from zici.chinese.checker import ChineseChecker
    from zici.english.checker import EnglishChecker

_JAPANESE = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
_ENGLISH = re.compile(r"[A-Za-z]\s+[A-Za-z]")


@cache
def chinese(models: Path) -> "ChineseChecker":
    from zici.chinese.checker import ChineseChecker

    return ChineseChecker(models)


@cache
def english(models: Path) -> "EnglishChecker":
    from zici.english.checker import EnglishChecker

    return EnglishChecker(models)


def check_sentence(sentence: str, profile: str, traditional: bool, models: Path) -> list[Flag]:
    """`traditional` is the document's script, for a sentence that could be in either."""
    flags = []
    if HAN.search(sentence) and not _JAPANESE.search(sentence):
        flags += chinese(models).check(sentence, profile, traditional)
    if _ENGLISH.search(sentence):
        flags += english(models).check(sentence, profile)
    return sorted(flags, key=lambda flag: flag.start)
