"""The English checker: flag a pair only when a related word fits clearly better."""

from pathlib import Path

from zici.archives import read_archive
from zici.english.evidence import Candidate, Corrections, gather
from zici.english.lexicon import ADJECTIVE_SLOT, Lexicon
from zici.english.pairs import Pair, Sentence
from zici.english.tagger import NOUN, Tagger
from zici.findings import Edit, Flag, Reason
from zici.runtime import Ranker
from zici.settings import Reach

CODE = "en-adjective-noun"
#: The least confidence that is shown, chosen on the dev sets.
THRESHOLD, THOROUGH_THRESHOLD = 0.25, 0.15
MOST_FIXES = 3
#: A further fix is offered if it is at least this likely, as a share of the best.
RUNNER_UP = 0.15


def _cased(word: str, like: str) -> str:
    return word.capitalize() if like[0].isupper() else word


def _reason(sentence: Sentence, pair: Pair, best: Candidate) -> Reason:
    words = [sentence.lower(at) for at in pair]
    written = " ".join(words)
    words[best.slot] = best.word
    return Reason("unusual-pair", written, " ".join(words), (best.written_count, best.better_count))


class EnglishChecker:
    def __init__(self, models: Path) -> None:
        self.tagger = Tagger(models)
        self._lexicon = Lexicon.load(models)
        archive = read_archive(models, "english-ranker")
        self._corrections = Corrections(**archive["corrections"])
        self._ranker = Ranker(archive["ranker"])

    def check(self, text: str, reach: Reach) -> list[Flag]:
        threshold = reach.threshold(THRESHOLD, THOROUGH_THRESHOLD)
        sentence = Sentence(text, self.tagger)
        found = [flag for pair in sentence.pairs() if (flag := self._judge(sentence, pair))]
        flags: list[Flag] = []
        for flag in sorted(found, key=lambda flag: -flag.confidence):
            apart = all(flag.end <= other.start or other.end <= flag.start for other in flags)
            if apart and flag.confidence >= threshold:
                flags.append(flag)
        return flags

    def _judge(self, sentence: Sentence, pair: Pair) -> Flag | None:
        if sentence.chance(pair.noun + 1, NOUN) > 0.5:
            return None  # in "strong rain gear", it is the gear that is strong
        candidates, evidence = gather(sentence, pair, self._lexicon, self._corrections)
        if not candidates:
            return None
        ranked = sorted(zip(self._ranker(evidence).tolist(), candidates, strict=True), reverse=True)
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
            Edit(*sentence.spans[at], _cased(word, sentence.words[at]))
            for at, word in sorted(changes.items())
        )
