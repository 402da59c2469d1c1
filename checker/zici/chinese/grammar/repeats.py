"""Doubled words, and the repeats that writers mean."""

import re

from zici.chinese.grammar.spans import Kind, Span
from zici.chinese.lexicon import Lexicon
from zici.chinese.script import HAN
from zici.inference.runtime import Floats

DOUBLED = re.compile(r"(?=([\u3400-\u9fff]{1,4}?)\1)")
#: A character with this log probability as a word of its own, such as 从, may well stand alone.
COMMON_WORD = -7.5
_ALMOST_SURE = 0.999
_BEFORE_SPEECH = ("“", "「", "…", "—")


def doubled(written: str, span: Span) -> bool:
    """Whether a redundant span repeats what stands before it."""
    return span.kind == Kind.R and written.endswith(written[span.start : span.end], 0, span.start)


def merge_copies(probabilities: Floats, written: str) -> Floats:
    """Deleting either copy of a doubled word is the same fix, so the second takes both shares."""
    for match in DOUBLED.finditer(written):
        first, length = match.start(), len(match[1])
        copies = probabilities[first : first + length + 1, Kind.R, length - 1]
        copies[:-1], copies[-1] = 0, min(copies.sum(), _ALMOST_SURE)
    return probabilities


def _across_words(written: str, span: Span, lexicon: Lexicon) -> bool:
    """As in 美的的产品: one copy belongs to a longer word, and the other makes sense without it."""
    words = [lexicon.word_at(written, at) for at in (span.start - 1, span.start)]
    longer = [word.end - word.start > span.end - span.start for word in words]
    common = lexicon.scores.get(written[span.start : span.end], lexicon.unknown) > COMMON_WORD
    return all(longer) or (any(longer) and common)


def meant(written: str, span: Span, lexicon: Lexicon) -> bool:
    """Whether a doubled word is likely a stammer, an exclamation, or two words that meet."""
    own = written[span.start : span.end]
    before, after = written[: span.start - len(own)], written[span.end :]
    return (
        before.endswith((own, *_BEFORE_SPEECH))
        or after.startswith(own)
        or not HAN.search(before[-1:] + after[:1])
        or _across_words(written, span, lexicon)
    )
