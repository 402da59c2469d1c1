"""From the taggers' probabilities to the spans that are worth ranking, each with its fixes."""

import re
from typing import NamedTuple

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.grammar.features import span_features
from zici.chinese.grammar.fixes import FixRanker
from zici.chinese.grammar.repeats import doubled, meant, merge_copies
from zici.chinese.grammar.spans import Kind, Span, span_probabilities
from zici.chinese.grammar.taggers import EncoderTagger, Tagger
from zici.chinese.models import ChineseModels
from zici.chinese.script import HAN
from zici.chinese.sentence import Sentence
from zici.inference.models import ModelSet
from zici.inference.runtime import Floats
from zici.pipeline.features import Features
from zici.pipeline.stages import NO_PROPOSALS, Proposals, Scored

#: The rankers know of no span that the taggers give a lower probability.
LEAST_PROBABILITY = 0.04
#: The encoder's share in the log odds of a span.
ENCODER_SHARE = 0.7
#: A span keeps this share of the bundled tagger's probability, which knows more points of grammar.
ALONE = np.float32(0.5)
#: A span is mended once its probability falls to this share.
MENDED = 0.3
#: Ranking fixes is the costly step, so it sees two spans, and one more for this many tokens.
TOKENS_PER_SPAN = 8
_FOREIGN = re.compile(r"[^\u3400-\u9fff\d，。、；：？！,.;:?!“”‘’「」『』《》（）]")


class Candidate(NamedTuple):
    span: Span
    #: Its offsets in the sentence.
    start: int
    end: int
    #: Roughly ranked, to judge the span by.
    fixes: list[Scored[str]]


def _in_prose(sentence: Sentence, analysis: Analysis, span: Span) -> bool:
    """Whether it is all Mandarin. Beside a space, code or a foreign word, the grammar is unknown.

    Nor is a word missing from the end of a sentence, which may be unfinished.
    """
    text, start, end = sentence.simplified, analysis.offsets[span.start], analysis.offsets[span.end]
    own, sides = text[start:end], text[max(start - 1, 0) : start] + text[end : end + 1]
    return (
        start < len(text)
        and bool(HAN.fullmatch(own) or not own)
        and bool(HAN.search(sides) or span.kind in (Kind.S, Kind.W))
        and not _FOREIGN.search(sides)
        and sentence.in_mandarin(start)
    )


def _probabilities(outputs: Floats, analysis: Analysis) -> Floats:
    return merge_copies(span_probabilities(outputs), analysis.written)


class SpanProposer:
    def __init__(self, models: ModelSet) -> None:
        self._models, self.chinese = models, models.files.shared(ChineseModels)
        self._tagger = models.files.shared(Tagger)

    def _likely(self, sentence: Sentence, probabilities: Floats, least: float) -> dict[Span, float]:
        """Likeliest first. The ranker can be sure of a doubled word even if the taggers are not."""
        analysis, found = self.chinese.analyse(sentence.simplified), {}
        for at, kind, extra in np.argwhere(probabilities >= LEAST_PROBABILITY).tolist():
            span = Span(Kind(kind), at, at if kind == Kind.M else at + 1 + extra)
            if doubled(analysis.written, span):
                likely = not meant(analysis.written, span, self.chinese.lexicon)
            else:
                likely = probabilities[at, kind, extra] >= least
            if likely and _in_prose(sentence, analysis, span):
                found[span] = probabilities.item(at, kind, extra)
        ranked = sorted(found.items(), key=lambda item: -item[1])
        return dict(ranked[: 2 + len(analysis.ids) // TOKENS_PER_SPAN])

    def propose(
        self,
        sentence: Sentence,
        least: float = LEAST_PROBABILITY,
        least_total: float = 0,
    ) -> Proposals[Candidate]:
        """The spans with the `least` probability, if their probabilities add up to `least_total`.

        The encoder reads only a sentence in which the bundled tagger finds one.
        """
        analysis, files = self.chinese.analyse(sentence.simplified), self._models.files
        outputs = self._tagger(analysis)
        tagged = {"taggers": _probabilities(outputs, analysis)}
        spans = self._likely(sentence, tagged["taggers"], least)
        if spans and (encoder := self._models.encoder("chinese")):
            second = files.shared(EncoderTagger)(analysis.ids, encoder)
            both = np.float32(ENCODER_SHARE) * second + np.float32(1 - ENCODER_SHARE) * outputs
            tagged = {
                "taggers": np.maximum(_probabilities(both, analysis), ALONE * tagged["taggers"]),
                "bundled_tagger": tagged["taggers"],
                "encoder_tagger": _probabilities(second, analysis),
            }
            spans = self._likely(sentence, tagged["taggers"], least)
        if not spans or sum(spans.values()) < least_total:
            return NO_PROPOSALS
        candidates, rows = [], []
        for span in spans:
            fixes = files.shared(FixRanker)(analysis, span, rough=True)
            start, end = analysis.offsets.item(span.start), analysis.offsets.item(span.end)
            candidates.append(Candidate(span, start, end, fixes.scored))
            rows.append(span_features(analysis, span, tagged, fixes, self.chinese.counts))
        return Proposals(candidates, Features.of_rows(rows))

    def mends_too(self, sentence: Sentence, fixed: Candidate, other: Span) -> bool:
        """Whether one candidate's best fix also clears another span in the same clause."""
        text, (_, start, end) = sentence.simplified, fixed.span
        analysis = self.chinese.analyse(text)
        between = analysis.written[min(start, other.start) : max(end, other.end)]
        if not fixed.fixes or not HAN.fullmatch(between):
            return False
        new = fixed.fixes[0].candidate
        mended = Analysis(
            text[: fixed.start] + new + text[fixed.end :], self.chinese.language_model
        )
        shift = len(new) - (end - start) if other.start >= end else 0
        before = span_probabilities(self._tagger(analysis))[other.start, other.kind]
        after = span_probabilities(self._tagger(mended))[other.start + shift, other.kind]
        return bool(after.sum() < MENDED * before.sum())
