"""The Chinese checker: spelling and grammar, and which gives way where they meet."""

from pathlib import Path

from zici.chinese.script import Script
from zici.chinese.sentence import Sentence
from zici.chinese.spelling import Spelling
from zici.findings import Flag
from zici.grammar.checker import DOUBLED, Grammar, spacing
from zici.inference.encoders.encoder import Encoder
from zici.settings import Reach


class ChineseChecker:
    def __init__(self, models: Path) -> None:
        self.spelling = Spelling(models)
        self.grammar = Grammar(models, self.spelling.strategy.investigator)

    def check(
        self, text: str, reach: Reach, script: Script, encoder: Encoder | None = None
    ) -> list[Flag]:
        """A wrong character makes its neighbours look wrong too, and so does a doubled word."""
        sentence = Sentence(text, script, self.spelling.strategy.investigator.counts.lexicon)
        if reach.published:
            return self.spelling.published(sentence, reach.profile)
        words = self.grammar.check(sentence, reach, encoder)
        slips = self.spelling.check(sentence, reach, encoder)
        doubled = [flag for flag in words if flag.reason.kind == DOUBLED]
        flags: list[Flag] = []
        for flag in sorted(slips + doubled, key=lambda flag: -flag.confidence) + words:
            rivals = (other for other in flags if other not in slips or flag not in slips)
            if flag not in flags and not any(flag.near(other, spacing(reach)) for other in rivals):
                flags.append(flag)
        return flags
