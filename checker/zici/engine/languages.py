"""Send a sentence to the checker of each language in it. Models load on first use, once."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from zici.chinese.script import HAN, Script
from zici.engine.replacements import Pairs, replacement_flags
from zici.findings import Flag
from zici.settings import Reach

if TYPE_CHECKING:
    from zici.chinese.checker import ChineseChecker
    from zici.english.checker import EnglishChecker
    from zici.inference.encoders.encoder import Encoder

_ENGLISH = re.compile(r"[A-Za-z]\s+[A-Za-z]")


@cache
def chinese(models: Path) -> "ChineseChecker":
    from zici.chinese.checker import ChineseChecker

    return ChineseChecker(models)


@cache
def english(models: Path) -> "EnglishChecker":
    from zici.english.checker import EnglishChecker

    return EnglishChecker(models)


@cache
def encoder(path: Path, language: str) -> "Encoder":
    from zici.inference.encoders.encoder import Encoder

    return Encoder(path, language)


class Reader(NamedTuple):
    """Everything but the sentence that its flags depend on."""

    models: Path
    second_opinion: Path | None
    reach: Reach
    replacements: Pairs
    #: The document's script, for a sentence that could be in either.
    script: Script = Script()

    def _encoder(self, language: str) -> "Encoder | None":
        wanted = self.second_opinion and not self.reach.published
        return encoder(self.second_opinion, language) if wanted else None

    def flags(self, sentence: str) -> list[Flag]:
        flags = []
        if HAN.search(sentence):
            second = self._encoder("chinese")
            flags += chinese(self.models).check(sentence, self.reach, self.script, second)
        if _ENGLISH.search(sentence):
            flags += english(self.models).check(sentence, self.reach, self._encoder("english"))
        if self.replacements:
            own = list(replacement_flags(sentence, self.replacements))
            flags = own + [f for f in flags if not any(f.overlaps(o) for o in own)]
        return sorted(flags, key=lambda flag: (flag.start, flag.end))
