"""From the taggers' chances to the spans that are worth judging, with their fixes."""

import re
from collections.abc import Container
from functools import cached_property
from pathlib import Path

import numpy as np

from zici.chinese.candidates import Reading
from zici.chinese.default import Investigator
from zici.chinese.script import HAN
from zici.chinese.sentence import Sentence
from zici.grammar.candidates import Habits
from zici.grammar.fixes import Fix, FixWeigher, ranked
from zici.grammar.judge import LEAST_CHANCE, Suspect, span_evidence
from zici.grammar.repeats import doubled, meant, merge_copies
from zici.grammar.spans import Kind, Span, span_chances
from zici.grammar.taggers import EncoderTagger, Tagger
from zici.inference.archives import read_archive
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Floats, Ranker

#: The encoder's share in the log odds of a span.
ENCODER_SHARE = 0.7
#: A span is mended once its chance falls to this share.
MENDED = 0.3
#: Weighing fixes is the costly step, so it sees two spans, and one more for this many tokens.
TOKENS_PER_SPAN = 8
_FOREIGN = re.compile(r"[^\u3400-\u9fff\d，。、；：？！,.;:?!“”‘’「」『』《》（）]")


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


class Finder:
    def __init__(self, folder: Path, investigator: Investigator) -> None:
        self._folder, self._investigator = folder, investigator
        self.lexicon = investigator.counts.lexicon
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
        found = []
        for span in spans:
            fixes = self.fixes(reading, span)
            evidence = span_evidence(reading, span, opinions, fixes, self._counts)
            found.append(Suspect(span, fixes, evidence))
        return found

    def mends_too(self, sentence: Sentence, fixed: Suspect, other: Span) -> bool:
        """Whether one suspect's best fix also clears another span in the same clause."""
        text, (_, start, end) = sentence.simplified, fixed.span
        reading = self.read(text)
        between = reading.written[min(start, other.start) : max(end, other.end)]
        if not fixed.fixes or not HAN.fullmatch(between):
            return False
        new = fixed.fixes[0].text
        mended = text[: reading.offsets[start]] + new + text[reading.offsets[end] :]
        moved = other.start + (len(new) - end + start) * (other.start >= end)
        before = span_chances(self._tag(reading))[other.start, other.kind]
        after = span_chances(self._tag(Reading.of(mended, self._model)))[moved, other.kind]
        return bool(after.sum() < MENDED * before.sum())
