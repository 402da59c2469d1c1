"""Keys of character n-grams in the count table."""

import numpy as np

from zici.chinese.vocabulary import Ids
from zici.inference.counts import Keys, log_counts
from zici.inference.runtime import Floats

ORDER = 4
#: An n-gram's key is its ids, each plus one, as the digits of one number.
BASE = 1 << 16
#: A window is two tokens that may change, and this many on each side.
RADIUS = ORDER - 1
WINDOW = 2 * RADIUS + 2
#: The (start, length) of each n-gram in a window.
SPANS = [(start, n) for n in range(1, ORDER + 1) for start in range(WINDOW + 1 - n)]
#: Those that hold one of the two tokens.
CHANGING = [at for at, (start, n) in enumerate(SPANS) if RADIUS - n < start <= RADIUS + 1]
#: The weight of the shorter history against the counts of the longer one, by n-gram length.
SMOOTHING = {2: 20.0, 3: 8.0, 4: 6.0}
#: About how many tokens were counted.
TOKENS = 1e8


def key_digits(spans: list[tuple[int, int]], places: range) -> Keys:
    """The matrix (place, span) that turns a window's ids, each plus one, into its spans' keys."""
    return np.array(
        [
            [BASE ** (at - start) if start <= at < start + n else 0 for start, n in spans]
            for at in places
        ],
        dtype=np.uint64,
    )


_DIGITS = key_digits(SPANS, range(WINDOW))


#: For reading from the left and from the right, the tokens whose chance a change bears on.
_PREDICTED = ((1, range(RADIUS, WINDOW)), (0, range(RADIUS + 2)))


def _columns(n: int, shorter: int) -> Ids:
    """Where in SPANS the n-gram that predicts each token is or, one `shorter`, its history."""
    return np.array(
        [
            [SPANS.index((at - n + 1 if left else at + shorter, n - shorter)) for at in tokens]
            for left, tokens in _PREDICTED
        ]
    )


_WHOLE = {n: _columns(n, 0) for n in range(1, ORDER + 1)}
_COVERED = (np.arange(RADIUS + 2) < RADIUS + np.arange(3)[:, None, None]).astype(np.float32)
_HISTORY = {n: _columns(n, 1) for n in SMOOTHING}


def log_count(table: np.ndarray, ids: Ids) -> float:
    """That of one n-gram."""
    key = sum((token + 1) * BASE**at for at, token in enumerate(ids.tolist()))
    return log_counts(table, np.array([key], dtype=np.uint64)).item()


def window_keys(windows: Ids) -> Keys:
    """Windows (any, WINDOW) to keys (any, SPANS)."""
    keys: Keys = (windows + 1).astype(np.uint64) @ _DIGITS
    return keys


def likelihoods(logs: Floats, widths: Ids) -> Floats:
    """Log counts (any, SPANS) to the window's log likelihood (any, 2), read from either side.

    It covers `widths` (any) changed tokens and their neighbours, so that windows with more and with
    fewer tokens cover the same text.
    """
    counts = np.expm1(logs)
    chance = (counts[..., _WHOLE[1]] + 1) / TOKENS
    for n, weight in SMOOTHING.items():
        whole, history = counts[..., _WHOLE[n]], counts[..., _HISTORY[n]]
        chance = (whole + weight * chance) / (np.maximum(history, whole) + weight)
    total: Floats = (np.log(chance) * _COVERED[widths]).sum(axis=-1)
    return total
