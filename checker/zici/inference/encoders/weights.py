"""A pretrained encoder's weights, cut down to zici's tokens."""

import zlib
from collections.abc import Sequence
from functools import reduce
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from zici.errors import ModelError
from zici.inference.encoders.source import WEIGHTS, Source
from zici.inference.runtime import Floats
from zici.messages import Message

HEADS, EPSILON, UNKNOWN_ROW = 12, 1e-12, 100
#: Windows are short, so the rest of the table of places is dropped.
LONGEST = 160


def _published_names(source: Source) -> dict[str, str]:
    layers = dict(source.outside)
    for n in range(source.layers):
        layers |= {ours.format(n): theirs.format(n) for ours, theirs in source.block.items()}
    parts = ("weight", "bias")
    return source.tables | {f"{a}_{p}": f"{b}.{p}" for a, b in layers.items() for p in parts}


def _add_to_checksum(checksum: int, values: Floats) -> int:
    return zlib.crc32(values.data, checksum)


def read_weights(source: Source, folder: Path | None, rows: Sequence[int]) -> dict[str, Floats]:
    """The weights, where zici's token n is the encoder's token `rows[n]`."""
    path = source.fetch(WEIGHTS, folder)
    try:
        # transformers renames gamma and beta when it saves a copy.
        published = {
            name.replace(".gamma", ".weight").replace(".beta", ".bias"): value
            for name, value in load_file(path).items()
        }
        weights = {name: published[theirs] for name, theirs in _published_names(source).items()}
        if reduce(_add_to_checksum, weights.values(), 0) != source.checksum:
            raise KeyError
    except (SafetensorError, KeyError, TypeError, OSError) as error:
        wrong = Message(
            "{path} is missing or damaged, or is not the weights of {name}",
            "{path} 不存在、已损坏，或者不是 {name} 的权重",
        )
        raise ModelError(wrong.filled(path=path, name=source.repository)) from error
    weights["tokens"], weights["bias"] = weights["tokens"][rows], weights["bias"][rows]
    weights["places"] = weights["places"][:LONGEST] + weights.pop("segments", np.zeros(1, "f4"))[0]
    return weights
