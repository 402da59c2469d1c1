"""Wrong adjective-noun choices: a pair is flagged only when a related word fits clearly better."""

from collections.abc import Iterator
from types import MappingProxyType

from zici.english.encoder_features import with_encoder
from zici.english.features import Candidate, CorrectionCounts, PairProposer
from zici.english.lexicon import ADJECTIVE_SLOT, Lexicon
from zici.english.pairs import Sentence
from zici.english.tagger import Tagger
from zici.findings import Edit, Flag, Reason
from zici.inference.models import ModelFiles, ModelSet
from zici.pipeline.check import LearnedCheck
from zici.pipeline.features import Features
from zici.pipeline.options import Options
from zici.pipeline.ranker import Ranker
from zici.pipeline.stages import MOST_FIXES, Choice, Proposals, runners_up

#: A further fix must have this share of the best one's probability.
RUNNER_UP = 0.15
#: The encoder finds many wrong pairs plausible, so the reranker is backed by this feature.
BUNDLED_PROBABILITY = "bundled_probability"


def _cased(word: str, like: str, shouted: bool) -> str:
    if shouted:
        return word.upper()
    return word.capitalize() if like[0].isupper() else word


def _reason(sentence: Sentence, best: Candidate) -> Reason:
    words = [sentence.lower(at) for at in best.pair]
    written = " ".join(words)
    words[best.slot] = best.word
    return Reason("unusual-pair", written, " ".join(words), (best.written_count, best.better_count))


def _load_proposer(files: ModelFiles) -> PairProposer:
    corrections = files.read("english-ranker", "corrections")["corrections"]
    return PairProposer(files.shared(Lexicon.load), CorrectionCounts(**corrections))


class AdjectiveNounCheck(LearnedCheck[Sentence, Candidate]):
    LANGUAGE = "english"
    RANKERS = MappingProxyType({"bundled": "english-ranker", "full": "english-reranker"})

    def __init__(self, models: ModelSet) -> None:
        super().__init__(models)
        self._tagger, self._proposer = (
            models.files.shared(Tagger),
            models.files.shared(_load_proposer),
        )
        self._bundled = models.files.shared(Ranker.load, self.RANKERS["bundled"])

    def prepare(self, text: str, options: Options) -> Sentence:
        return Sentence(text, self._tagger)

    def propose(self, subject: Sentence) -> Proposals[Candidate]:
        pairs = [pair for pair in subject.pairs() if not subject.starts_a_compound(pair.noun)]
        if not pairs or not (encoder := self.models.encoder("english")):
            return Proposals.stacked(self._proposer.propose(subject, pair) for pair in pairs)
        found = Proposals.stacked(
            with_encoder(self._proposer, subject, pair, encoder) for pair in pairs
        )
        if not found.candidates:
            return found
        backing = Features.of_columns({BUNDLED_PROBABILITY: self._bundled(found.features)})
        return Proposals(found.candidates, Features.joined(found.features, backing))

    def collide(self, subject: Sentence, chosen: Candidate, other: Candidate) -> bool:
        return chosen.pair.adjective <= other.pair.noun and other.pair.adjective <= chosen.pair.noun

    def flags(self, subject: Sentence, choices: list[Choice[Candidate]]) -> Iterator[Flag]:
        for choice in choices:
            best = choice.best.candidate
            rivals = [rival for rival in choice.rivals if rival.candidate.pair == best.pair]
            offered = runners_up(rivals, RUNNER_UP)[:MOST_FIXES]
            fixes = tuple(self._fix(subject, candidate) for candidate in offered)
            start = min(subject.spans[best.pair.adjective][0], *(fix[0].start for fix in fixes))
            end, reason = subject.spans[best.pair.noun][1], _reason(subject, best)
            yield Flag(start, end, "en-adjective-noun", reason, choice.best.probability, fixes)

    def _fix(self, sentence: Sentence, candidate: Candidate) -> tuple[Edit, ...]:
        """The new word in the old one's case, after a mended "a" or "an" where it needs one."""
        lexicon, pair = self._proposer.lexicon, candidate.pair
        changes = {pair[candidate.slot]: candidate.word}
        at = sentence.article_before(pair.adjective)
        if candidate.slot == ADJECTIVE_SLOT and at is not None:
            article = "an" if lexicon.takes_an[lexicon.ids[candidate.word]] else "a"
            if sentence.lower(at) != article:
                changes[at] = article
        return tuple(
            Edit(*sentence.spans[at], _cased(word, sentence.words[at], sentence.shouted))
            for at, word in sorted(changes.items())
        )
