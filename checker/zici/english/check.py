"""Wrong English word choices: a word is flagged only when another clearly fits better."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import NamedTuple

from zici.english.candidates import Candidate
from zici.english.features import Proposer
from zici.english.lexicon import Part
from zici.english.patterns import reason_for
from zici.english.slots import Encoded
from zici.findings import Edit, Flag
from zici.inference.models import ModelSet
from zici.pipeline.check import LearnedCheck
from zici.pipeline.options import Options
from zici.pipeline.stages import MOST_FIXES, Choice, Proposals, Scored, runners_up

#: A further fix must have this share of the best one's probability.
RUNNER_UP = 0.1
#: By how much the log count of a set phrase exceeds that with another preposition.
SET_PHRASE = 5.0
RULES = PAIR, PREPOSITION, WORD = "en-adjective-noun", "en-preposition", "en-word"


class Subject(NamedTuple):
    text: Encoded
    #: By rule.
    thresholds: dict[str, float]


def rule_of(candidate: Candidate) -> str:
    if candidate.part == Part.PREPOSITION:
        return PREPOSITION
    return PAIR if candidate.slot.pair else WORD


def _cased(word: str, like: str, shouted: bool) -> str:
    if shouted:
        return word.upper()
    return word.capitalize() if like[0].isupper() else word


class WordChoiceCheck(LearnedCheck[Subject, Candidate]):
    LANGUAGE = "english"
    RANKERS = MappingProxyType({"bundled": "english-ranker", "full": "english-reranker"})

    def __init__(self, models: ModelSet) -> None:
        super().__init__(models)
        self._proposer = Proposer(models)

    def prepare(self, text: str, options: Options) -> Subject:
        thresholds = {rule: options.threshold(self.thresholds[rule]) for rule in RULES}
        return Subject(self._proposer.encode(text), thresholds)

    def least(self, subject: Subject, options: Options) -> float:
        return min(subject.thresholds.values())

    def propose(self, subject: Subject) -> Proposals[Candidate]:
        return self._proposer(subject.text)

    def admits(self, subject: Subject, scored: Scored[Candidate]) -> bool:
        """A preposition stays if it opens a set phrase, such as "of course"."""
        (slot, word, part), text = scored.candidate, subject.text
        if part != Part.PREPOSITION:
            return True
        old, new = self._proposer.lexicon.in_books(
            [text.ids[slot.at], word], text.beside(slot.at)[1]
        )
        return bool(old - new < SET_PHRASE)

    def collide(self, subject: Subject, chosen: Candidate, other: Candidate) -> bool:
        """Two neighbours that do not go together are one error."""
        first, second = chosen.slot.places, other.slot.places
        return first[0] <= second[-1] + 1 and second[0] <= first[-1] + 1

    def flags(self, subject: Subject, choices: list[Choice[Candidate]]) -> Iterator[Flag]:
        text, spans = subject.text, subject.text.sentence.spans
        for choice in choices:
            best, rule = choice.best.candidate, rule_of(choice.best.candidate)
            if choice.best.probability < subject.thresholds[rule]:
                continue
            places = best.slot.places
            rivals = [r for r in choice.rivals if r.candidate.slot.places == places]
            first, *further = (self._fix(text, own) for own in runners_up(rivals, RUNNER_UP))
            # Only the best fix may widen the squiggle to the article.
            start = min(spans[places[0]][0], first[0].start)
            fixes = (first, *(fix for fix in further if fix[0].start >= start))[:MOST_FIXES]
            reason = reason_for(text, best, self._proposer.lexicon)
            yield Flag(start, spans[places[-1]][1], rule, reason, choice.best.probability, fixes)

    def _fix(self, text: Encoded, candidate: Candidate) -> tuple[Edit, ...]:
        """The new word in the old one's case, after a mended "a" or "an" where it needs one."""
        lexicon, sentence = self._proposer.lexicon, text.sentence
        changes = {candidate.slot.at: lexicon.words[candidate.word]}
        if (at := sentence.article_before(candidate.slot.at)) is not None:
            article = "an" if lexicon.takes_an[candidate.word] else "a"
            if sentence.lower(at) != article:
                changes[at] = article
        return tuple(
            Edit(*sentence.spans[at], _cased(word, sentence.words[at], sentence.shouted))
            for at, word in sorted(changes.items())
        )
