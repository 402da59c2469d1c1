"""Wrong characters: from a strategy's verdicts on characters to flags on words."""

from functools import cached_property
from pathlib import Path

from zici.chinese import clauses
from zici.chinese.confusions import Confusions, Kind, Likeness, Slips
from zici.chinese.corrections import corrections
from zici.chinese.default import DefaultStrategy, Investigator
from zici.chinese.evidence import PARTICLES, Counts
from zici.chinese.language_model import LanguageModel
from zici.chinese.registers import surely_mandarin
from zici.chinese.second_opinion import SecondOpinion
from zici.chinese.sentence import Sentence
from zici.findings import Flag, Reason, edited
from zici.inference.archives import read_archive
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Ranker
from zici.settings import Reach, Thresholds

CODE, PARTICLE_RULE = "zh-selection", "zh-de"
#: The least confidence that is shown, by profile. Chosen on the dev sets.
THRESHOLDS = {"bundled": Thresholds(0.4, 0.2, 0.7), "full": Thresholds(0.5, 0.2, 0.7)}
MOST_FIXES = 3
_REASONS = dict.fromkeys(Kind, "similar-sound") | {
    Kind.SAME_TONE: "same-sound",
    Kind.OTHER_READING: "same-sound",
    Kind.SHAPE: "similar-shape",
    Kind.SEEN: "often-confused",
    Kind.UNLIKE: "fits-better",
}


class Spelling:
    def __init__(self, models: Path) -> None:
        archive = read_archive(models, "chinese-ranker")
        self._models, self.model = models, LanguageModel(models)
        self.confusions = Confusions(
            self.model.vocabulary, Likeness(**archive["likeness"]), Slips(**archive["slips"])
        )
        self.strategy = DefaultStrategy(
            Investigator(self.model, Counts(models), self.confusions),
            Ranker(archive["gate"]),
            Ranker(archive["ranker"]),
        )

    @cached_property
    def _judge(self) -> Ranker:
        return Ranker(read_archive(self._models, "chinese-judge")["judge"])

    def check(self, sentence: Sentence, reach: Reach, encoder: Encoder | None) -> list[Flag]:
        text = sentence.written
        strategy = SecondOpinion(self.strategy, encoder, self._judge) if encoder else self.strategy
        threshold = reach.threshold(THRESHOLDS["full" if encoder else "bundled"])
        flags = []
        for start, end, weakest, changes in corrections(
            sentence.simplified, strategy, threshold, sentence.allows
        ):
            fixes = tuple(dict.fromkeys(filter(None, map(sentence.fix, changes))))[:MOST_FIXES]
            if fixes:
                meant = edited(text, fixes[0], start, end)
                particle = all({text[e.start], e.text} <= set(PARTICLES) for e in fixes[0])
                kind = f"de-{fixes[0][0].text}" if particle else _REASONS[weakest.kind]
                reason = Reason(kind, text[start:end], meant)
                rule = PARTICLE_RULE if particle else CODE
                names = self.strategy.investigator.counts.names
                doubt = names.in_foreign_name(
                    sentence.simplified, fixes[0][0].start
                ) or not surely_mandarin(text, sentence.simplified)
                flags.append(
                    Flag(start, end, CODE, rule, reason, weakest.probability, fixes, doubt)
                )
        return flags

    def published(self, sentence: Sentence, profile: str) -> list[Flag]:
        found = clauses.errors(sentence.simplified, profile, self.model, self.confusions)
        return [
            Flag(
                at,
                at + 1,
                CODE,
                CODE,
                Reason("improbable", sentence.written[at], "".join(replacements[:1])),
                1 - probability,
                tuple(filter(None, (sentence.fix({at: new}) for new in replacements))),
            )
            for at, probability, replacements in found
            if sentence.in_mandarin(at)
        ]
