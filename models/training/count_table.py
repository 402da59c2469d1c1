"""Fill the table that `zici.inference.counts` reads."""

import numpy as np
from numpy.typing import NDArray

from zici.inference.counts import LEVEL_BITS, LEVELS_PER_NAT, SLOTS, Keys, place


def count_table(
    keys: Keys, counts: NDArray[np.float32], worth: NDArray[np.float32], rows: int
) -> NDArray[np.uint16]:
    """A hashed count table. Where a row overflows, the keys of least worth are dropped."""
    row, fingerprint = place(keys, rows)
    levels = np.clip(np.rint(np.log1p(counts) * LEVELS_PER_NAT), 1, (1 << LEVEL_BITS) - 1)
    order = np.lexsort((-worth, row))
    row, slots = row[order], (fingerprint | levels.astype(np.uint16))[order]
    rank = np.arange(len(row)) - np.searchsorted(row, row)
    fits = rank < SLOTS
    table = np.zeros((rows, SLOTS), dtype=np.uint16)
    table[row[fits], rank[fits]] = slots[fits]
    return table
