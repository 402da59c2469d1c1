"""The four kinds of error, and how a tagger's outputs give the odds of each span."""

from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from zici.inference.runtime import Floats


class Kind(IntEnum):
    """Named as in the CGED shared task: selection, redundant, missing and word order."""

    S = 0
    R = 1
    M = 2
    W = 3


class Span(NamedTuple):
    """A missing word has an empty span, at the token after the gap."""

    kind: Kind
    start: int
    end: int


#: The most tokens in a span.
LONGEST = 12
#: For each kind, a token scores each length of a span that starts there, and one that ends there.
OUTPUTS = len(Kind) * (LONGEST + 1)

_LENGTHS = np.arange(1, LONGEST + 1)
_ALLOWED = np.array([_LENGTHS <= 8, _LENGTHS <= 8, _LENGTHS == 1, _LENGTHS >= 2])


@lru_cache(128)
def possible(tokens: int) -> np.ndarray:
    """Which (start, kind, length - 1) can be an error. Only a gap may be at the end mark."""
    starts = np.arange(tokens)[:, None, None]
    ends = starts + _LENGTHS - (np.arange(len(Kind)) == Kind.M)[:, None]
    allowed: np.ndarray = _ALLOWED & (starts > 0) & (ends < tokens)
    return allowed


def span_odds(outputs: Any) -> Any:
    """Outputs (any, tokens, OUTPUTS) to log odds (any, start, kind, length - 1), numpy or torch."""
    tokens = outputs.shape[-2]
    outputs = outputs.reshape(*outputs.shape[:-1], len(Kind), LONGEST + 1)
    lasts = np.minimum(np.arange(tokens)[:, None] + np.arange(LONGEST), tokens - 1)
    return outputs[..., :LONGEST] + outputs[..., LONGEST][..., lasts, :].swapaxes(-1, -2)


def span_probabilities(outputs: Floats) -> Floats:
    """At most one span of a kind starts at a token, so its lengths share one probability."""
    odds = np.exp(np.minimum(span_odds(outputs), 20)) * possible(len(outputs))
    probabilities: Floats = odds / (1 + odds.sum(axis=2, keepdims=True))
    return probabilities
