"""Millions of corpus counts in two bytes each.

A key picks one row of the table. Each slot there holds 11 bits of the key's fingerprint and 5 bits
of its count's logarithm, so about one absent key in 250 reads as present.
"""

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

SLOTS = 8
LEVEL_BITS = 5
LEVELS_PER_NAT = 2.0


def place(keys: Keys, rows: int) -> tuple[NDArray[np.intp], NDArray[np.uint16]]:
    """The row of each key, and its fingerprint in the top bits of a slot."""
    mixed = (keys ^ (keys >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
    row = (mixed >> np.uint64(32)) % np.uint64(rows)
    fingerprint = (mixed >> np.uint64(16)).astype(np.uint16) >> LEVEL_BITS << LEVEL_BITS
    return row.astype(np.intp), fingerprint.astype(np.uint16)


def log_counts(table: NDArray[np.uint16], keys: Keys) -> NDArray[np.float32]:
    """About ln(1 + count) for each key."""
    row, fingerprint = place(keys, len(table))
    # NumPy is slow to reduce a short last axis, so the slots come first.
    slots = np.bitwise_xor(table.take(row.ravel(), axis=0).T, fingerprint.ravel(), order="C")
    matching = slots * (slots < 1 << LEVEL_BITS)
    levels: NDArray[np.float32] = matching.max(axis=0).reshape(row.shape).astype(np.float32)
    return levels / np.float32(LEVELS_PER_NAT)
