"""Keys of character n-grams in the count table."""

import numpy as np

from zici.chinese.vocabulary import Ids
from zici.counts import Keys

ORDER = 4
#: An n-gram's key is its ids, each plus one, as the digits of one number.
BASE = 1 << 16
#: A window is two tokens that may change, and this many on each side.
REACH = ORDER - 1
#: The (start, length) of each n-gram in a window that holds one of those two.
SPANS = [(REACH - back, n) for n in range(1, ORDER + 1) for back in range(n - 1, -2, -1)]

_DIGITS = np.array(
    [
        [BASE ** (at - start) if start <= at < start + n else 0 for start, n in SPANS]
        for at in range(2 * REACH + 2)
    ],
    dtype=np.uint64,
)


def window_keys(windows: Ids) -> Keys:
    """Windows (any, 2 × REACH + 2) to keys (any, SPANS)."""
    return (windows + 1).astype(np.uint64) @ _DIGITS
