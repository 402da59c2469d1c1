"""Doubled words, and the repeats that writers mean."""

from zici.chinese.grammar.spans import Kind, Span
from zici.chinese.lexicon import Lexicon
from zici.chinese.repeats import DOUBLED, across_words, stammered
from zici.inference.runtime import Floats

_ALMOST_SURE = 0.999


def doubled(written: str, span: Span) -> bool:
    """Whether a redundant span repeats what stands before it."""
    return span.kind == Kind.R and written.endswith(written[span.start : span.end], 0, span.start)


def merge_copies(probabilities: Floats, written: str) -> Floats:
    """Deleting either copy of a doubled word is the same fix, so the second takes both shares."""
    for match in DOUBLED.finditer(written):
        first, length = match.start(), len(match[1])
        copies = probabilities[first : first + length + 1, Kind.R, length - 1]
        copies[:-1], copies[-1] = 0, min(float(copies.sum()), _ALMOST_SURE)
    return probabilities


def meant(written: str, span: Span, lexicon: Lexicon) -> bool:
    """Whether a doubled word is likely a stammer, an exclamation, or two words that meet."""
    _, start, end = span
    return stammered(written, start, end) or across_words(written, start, end, lexicon)
