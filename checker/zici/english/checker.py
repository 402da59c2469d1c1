"""The English checker: flag a pair only when a related word fits clearly better."""

from functools import cached_property
from pathlib import Path

import numpy as np

from zici.english.evidence import Candidate, Corrections, gather
from zici.english.lexicon import ADJECTIVE_SLOT, Lexicon
from zici.english.pairs import Pair, Sentence
from zici.english.paper import PublishedSystems
from zici.english.second_opinion import OWN_COLUMNS, weigh
from zici.english.tagger import Tagger
from zici.findings import Edit, Flag, Reason
from zici.inference.archives import read_archive
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Ranker
from zici.settings import Reach, Thresholds

CODE = "en-adjective-noun"
#: The least confidence that is shown, chosen on the dev sets.
THRESHOLDS = Thresholds(default=0.5, thorough=0.3, cged=0.3)
MOST_FIXES = 3
#: A further fix is offered if it is at least this likely, as a share of the best.
RUNNER_UP = 0.15


def _cased(word: str, like: str, shouted: bool) -> str:
    return word.upper() if shouted else word.capitalize() if like[0].isupper() else word


def _reason(sentence: Sentence, pair: Pair, best: Candidate) -> Reason:
    words = [sentence.lower(at) for at in pair]
    written = " ".join(words)
    words[best.slot] = best.word
    return Reason("unusual-pair", written, " ".join(words), (best.written_count, best.better_count))


def _incoherent(sentence: Sentence, pair: Pair, confidence: float) -> Flag:
    """The published systems only detect, so there is no fix."""
    reason = Reason("improbable", " ".join(map(sentence.lower, pair)), "")
    start, end = sentence.spans[pair.adjective][0], sentence.spans[pair.noun][1]
    return Flag(start, end, CODE, CODE, reason, confidence, ())


class EnglishChecker:
    def __init__(self, models: Path) -> None:
        self._models, self.tagger = models, Tagger(models)
        self._lexicon = Lexicon.load(models)
        archive = read_archive(models, "english-ranker")
        self._corrections = Corrections(**archive["corrections"])
        self._ranker, self._judge = Ranker(archive["ranker"]), Ranker(archive["judge"])

    @cached_property
    def _published(self) -> PublishedSystems:
        return PublishedSystems(self._models)

    def check(self, text: str, reach: Reach, encoder: Encoder | None = None) -> list[Flag]:
        sentence = Sentence(text, self.tagger)
        if reach.published:
            errors = self._published.errors(sentence, reach.profile, reach.context_size)
            return [_incoherent(sentence, *error) for error in errors]
        found = [flag for pair in sentence.pairs() if (flag := self._flag(sentence, pair, encoder))]
        threshold = reach.threshold(THRESHOLDS)
        flags: list[Flag] = []
        for flag in sorted(found, key=lambda flag: -flag.confidence):
            apart = not any(flag.overlaps(other) for other in flags)
            if apart and flag.confidence >= threshold:
                flags.append(flag)
        return flags

    def _flag(self, sentence: Sentence, pair: Pair, encoder: Encoder | None) -> Flag | None:
        if sentence.starts_a_compound(pair.noun):
            return None
        asked = sentence, pair, self._lexicon, self._corrections
        candidates, evidence = weigh(*asked, encoder) if encoder else gather(*asked)
        if not candidates:
            return None
        chances = self._ranker(evidence[:, OWN_COLUMNS:] if encoder else evidence)
        if encoder:
            # The encoder finds many wrong pairs plausible, so its doubt counts only half.
            judged = self._judge(evidence)
            chances = np.maximum(judged, (judged + chances) / 2)
        ranked = sorted(zip(chances.tolist(), candidates, strict=True), reverse=True)
        confidence, best = ranked[0]
        fixes = tuple(
            self._fix(sentence, pair, candidate)
            for probability, candidate in ranked[:MOST_FIXES]
            if probability >= confidence * RUNNER_UP
        )
        start = min(sentence.spans[pair.adjective][0], *(fix[0].start for fix in fixes))
        end = sentence.spans[pair.noun][1]
        return Flag(start, end, CODE, CODE, _reason(sentence, pair, best), confidence, fixes)

    def _fix(self, sentence: Sentence, pair: Pair, candidate: Candidate) -> tuple[Edit, ...]:
        """The new word in the old one's case, after a mended "a" or "an" where it needs one."""
        changes = {pair[candidate.slot]: candidate.word}
        at = sentence.article_before(pair.adjective)
        if candidate.slot == ADJECTIVE_SLOT and at is not None:
            article = "an" if self._lexicon.takes_an[self._lexicon.ids[candidate.word]] else "a"
            if sentence.lower(at) != article:
                changes[at] = article
        return tuple(
            Edit(*sentence.spans[at], _cased(word, sentence.words[at], sentence.shouted))
            for at, word in sorted(changes.items())
        )
