"""From the taggers' spans to errors with fixes, and the chance that each is real."""

import re
from collections.abc import Container
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from zici.archives import read_archive
from zici.chinese.candidates import Reading
from zici.chinese.default import Investigator
from zici.chinese.script import HAN
from zici.chinese.sentence import Sentence
from zici.grammar.candidates import Habits
from zici.grammar.features import ngram_counts
from zici.grammar.fixes import GAINS, Fix, FixWeigher, ranked
from zici.grammar.repeats import doubled, meant, merge_copies
from zici.grammar.spans import Kind, Span, span_chances
from zici.grammar.taggers import EncoderTagger, Tagger
from zici.opinion.encoder import Encoder
from zici.runtime import Floats, Ranker

#: The model files of the judges, without the encoder and with it.
JUDGES = "grammar-judge", "grammar-second-judge"
#: They know of no span that the taggers give a lower chance.
LEAST_CHANCE = 0.04
#: The encoder's share in the log odds of a span.
ENCODER_SHARE = 0.7
#: A span is mended once its chance falls to this share.
MENDED = 0.3
#: Weighing fixes is the costly step, so it sees two spans, and one more for this many tokens.
TOKENS_PER_SPAN = 8
_FOREIGN = re.compile(r"[^\u3400-\u9fff\d，。、；：？！,.;:?!“”‘’「」『』《》（）]")


class Suspect(NamedTuple):
    span: Span
    fixes: list[Fix]
    #: It starts with the taggers' chance.
    evidence: list[float]


def _in_prose(sentence: Sentence, reading: Reading, span: Span) -> bool:
    """Whether it is all Mandarin. Beside a space, code or a foreign word, the grammar is unknown.

    Nor is a word missing from the end of a sentence, which may be unfinished.
    """
    text, start, end = sentence.simplified, reading.offsets[span.start], reading.offsets[span.end]
    own, sides = text[start:end], text[max(start - 1, 0) : start] + text[end : end + 1]
    return (
        start < len(text)
        and bool(HAN.fullmatch(own) or not own)
        and bool(HAN.search(sides) or span.kind in (Kind.S, Kind.W))
        and not _FOREIGN.search(sides)
        and sentence.in_mandarin(start)
    )


def judged(suspects: list[Suspect], judge: Ranker) -> list[float]:
    """The chance that each is an error with just that span. The judge scales the taggers' odds."""
    evidence = np.array([suspect.evidence for suspect in suspects], dtype=np.float32)
    tagged, change = evidence[:, 0].astype(float), judge(evidence)
    return list((tagged * change / (tagged * change + (1 - tagged) * (1 - change))).tolist())


class Finder:
    def __init__(self, folder: Path, investigator: Investigator) -> None:
        self._folder, self._investigator = folder, investigator
        self._model, self._counts = investigator.model, investigator.counts
        self.read, self._tag = investigator.read, Tagger(folder, investigator.counts)

    @cached_property
    def _tag_with(self) -> EncoderTagger:
        return EncoderTagger(self._folder)

    @cached_property
    def _fixing(self) -> tuple[FixWeigher, Ranker]:
        archive = read_archive(self._folder, "grammar-fixes")
        weigher = FixWeigher(self._investigator, Habits(**archive["habits"]))
        return weigher, Ranker(archive["ranker"])

    def fixes(self, reading: Reading, span: Span) -> list[Fix]:
        weigh, ranker = self._fixing
        return ranked(*weigh(reading, span), ranker)

    def _likely(
        self, sentence: Sentence, chances: Floats, least: float, kinds: Container[Kind]
    ) -> dict[Span, float]:
        """Likeliest first. The judge can be sure of a doubled word even if the taggers are not."""
        reading, lexicon, found = self.read(sentence.simplified), self._counts.lexicon, []
        for at, kind, more in np.argwhere(chances >= LEAST_CHANCE).tolist():
            span = Span(Kind(kind), at, at + (more + 1) * (kind != Kind.M))
            if doubled(reading.written, span):
                likely = not meant(reading.written, span, lexicon)
            else:
                likely = kind in kinds and chances[at, kind, more] >= least
            if likely and _in_prose(sentence, reading, span):
                found.append((span, chances.item(at, kind, more)))
        found.sort(key=lambda item: -item[1])
        return dict(found[: 2 + len(reading.ids) // TOKENS_PER_SPAN])

    def suspects(
        self,
        sentence: Sentence,
        encoder: Encoder | None,
        least: float,
        kinds: Container[Kind] = tuple(Kind),
        least_total: float = 0,
    ) -> list[Suspect]:
        """The spans with the `least` chance, if their chances add up to `least_total`.

        The encoder reads only a sentence in which the first tagger finds one.
        """
        reading = self.read(sentence.simplified)
        first = self._tag(reading)
        opinions = [merge_copies(span_chances(first), reading.written)]
        spans = self._likely(sentence, opinions[0], least, kinds)
        if spans and encoder:
            second = self._tag_with(reading, encoder)
            both = np.float32(ENCODER_SHARE) * second + np.float32(1 - ENCODER_SHARE) * first
            opinions = [
                merge_copies(span_chances(o), reading.written) for o in (both, first, second)
            ]
            spans = self._likely(sentence, opinions[0], least, kinds)
        if sum(spans.values()) < least_total:
            return []
        mended = [(span, self.fixes(reading, span)) for span in spans]
        return [
            Suspect(s, fixes, self._evidence(reading, s, opinions, fixes)) for s, fixes in mended
        ]

    def mends_too(self, sentence: Sentence, fixed: Suspect, other: Span) -> bool:
        """Whether one suspect's best fix also takes away most of the doubt about another span."""
        text, reading, (_, start, end) = (
            sentence.simplified,
            self.read(sentence.simplified),
            fixed.span,
        )
        if not fixed.fixes or not HAN.fullmatch(
            reading.written, min(start, other.start), max(end, other.end)
        ):
            return False
        new = fixed.fixes[0].text
        mended = text[: reading.offsets[start]] + new + text[reading.offsets[end] :]
        shift = (len(new) - end + start) * (other.start >= end)
        before, after = (
            span_chances(self._tag(own))[at, other.kind].sum()
            for own, at in (
                (reading, other.start),
                (Reading.of(mended, self._model), other.start + shift),
            )
        )
        return bool(after < MENDED * before)

    def _evidence(
        self, reading: Reading, span: Span, opinions: list[Floats], fixes: list[Fix]
    ) -> list[float]:
        kind, start, end = span
        written, lexicon = reading.written, self._counts.lexicon
        near, row = slice(max(start - 2, 0), end + 2), []
        for chances in opinions:
            own = chances.item(start, kind, max(end - start - 1, 0))
            row += [own, chances[near, kind].sum(), chances[near].sum(), own / chances[near].max()]
            row += [chances.sum(), chances.sum() / len(chances)]
        return [
            *row,
            *(fixes[0].gains if fixes else [0] * GAINS),
            fixes[0].chance if fixes else 0,
            max((fix.gains[0] for fix in fixes), default=0),
            kind,
            end - start,
            doubled(written, span),
            lexicon.scores.get(written[start:end], lexicon.unknown),
            written[start] == "一",
            *ngram_counts(reading.ids, self._counts.ngrams)[max(2 * start - end, 0), 1:],
            start - lexicon.word_at(written, start).start,
            end - lexicon.word_at(written, end).start,
            reading.scores[near].min(),
            reading.scores.mean(),
            min(start, 5),
            min(len(written) - end, 5),
            min(len(written), 40),
            written[-2].isalnum(),
        ]
