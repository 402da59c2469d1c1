"""Weights in int8."""

import math

import numpy as np
from numpy.typing import NDArray

from zici.inference.runtime import Floats

#: With 8 full bits, sums overflow on processors that have AVX2 but not VNNI.
LARGEST_WEIGHT = 63
#: For tables, which are not summed, and for MatMulNBits, which guards its own sums.
FULL_WEIGHT = 127


def quantized(
    matrix: Floats, axis: int, largest: int = LARGEST_WEIGHT
) -> tuple[NDArray[np.int8], Floats]:
    """The matrix in int8, and a scale for each of its lines along `axis`."""
    scale = np.abs(matrix).max(axis, keepdims=True).clip(1e-8) / largest
    return np.rint(matrix / scale).astype(np.int8), scale.ravel()


def block_size(inputs: int) -> int:
    return math.gcd(inputs, 128)


def in_blocks(matrix: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """For MatMulNBits: (output, block, input) with 128 for zero, and a scale for each block."""
    blocks = matrix.reshape(len(matrix), -1, block_size(matrix.shape[1]))
    values, scale = quantized(blocks, axis=2, largest=FULL_WEIGHT)
    return (values.astype(np.int16) + 128).astype(np.uint8), scale
