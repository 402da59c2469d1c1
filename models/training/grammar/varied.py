"""Vary a learner's sentence, so that a tagger cannot learn it by heart."""

from collections.abc import Callable, Iterator
from random import Random

from training.grammar.essays import Error, Labelled
from zici.chinese.grammar.spans import Kind

#: The chance that each of its errors is mended, and that it is given a further one.
MENDED, SPOILT = 0.25, 0.35


def _touches(error: Error, other: Error) -> bool:
    return error.start <= other.end and other.start <= error.end


def _moved(errors: list[Error], after: int, shift: int) -> Iterator[Error]:
    for error in errors:
        own = shift * (error.start > after)
        yield error._replace(start=error.start + own, end=error.end + own)


def _mended(sentence: Labelled, number: int) -> Labelled:
    """Without one of its errors, if that has a known fix and stands apart."""
    others = list(sentence.errors)
    kind, start, end, fixes = error = others.pop(number)
    fixes = ("",) if kind == Kind.R else fixes
    if not fixes or any(_touches(error, other) for other in others):
        return sentence
    text = sentence.text[:start] + fixes[0] + sentence.text[end:]
    errors = _moved(others, start, len(text) - len(sentence.text))
    return Labelled(text, tuple(errors), sentence.source)


def _spoilt(sentence: Labelled, spoil: Callable[[str], Labelled]) -> Labelled:
    """With a generated error, if that falls apart from its own."""
    text, made, _ = spoil(sentence.text)
    if not made:
        return sentence
    error, own = made[0], list(sentence.errors)
    replaced = error._replace(end=error.start + len(error.fixes[0]))
    if any(_touches(replaced, other) for other in own):
        return sentence
    errors = _moved(own, error.start, len(text) - len(sentence.text))
    return Labelled(text, (*errors, error), sentence.source)


def varied(sentence: Labelled, spoil: Callable[[str], Labelled], chance: Random) -> Labelled:
    for number in reversed(range(len(sentence.errors))):
        if chance.random() < MENDED:
            sentence = _mended(sentence, number)
    return _spoilt(sentence, spoil) if chance.random() < SPOILT and sentence.text else sentence
