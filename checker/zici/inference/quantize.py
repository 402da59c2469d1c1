"""Weights in int8."""

import numpy as np
from numpy.typing import NDArray

from zici.inference.runtime import Floats

#: With 8 full bits, sums overflow on processors that have AVX2 but not VNNI.
LARGEST_WEIGHT = 63


def quantized(matrix: Floats, axis: int) -> tuple[NDArray[np.int8], Floats]:
    """The matrix in int8, and a scale for each of its lines along `axis`."""
    scale = np.abs(matrix).max(axis, keepdims=True).clip(1e-8) / LARGEST_WEIGHT
    return np.rint(matrix / scale).astype(np.int8), scale.ravel()
