"""The pretrained encoder's weights, cut down to zici's tokens and changed by its adapter."""

import zlib
from collections.abc import Mapping, Sequence
from functools import reduce
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from zici.errors import ModelError
from zici.opinion.source import REPOSITORY
from zici.runtime import Floats

LAYERS, HEADS, EPSILON = 12, 12, 1e-12
UNKNOWN_ROW = 100
#: Of the published weights. The adapter fits no others.
CHECKSUM = 0x7ABAAF1D
#: Each weight's name here, and in the published file.
_TABLES = {
    "tokens": "bert.embeddings.word_embeddings.weight",
    "places": "bert.embeddings.position_embeddings.weight",
    "segments": "bert.embeddings.token_type_embeddings.weight",
    "bias": "cls.predictions.bias",
}
_BLOCK = {
    "query{}": "attention.self.query",
    "key{}": "attention.self.key",
    "value{}": "attention.self.value",
    "attended{}": "attention.output.dense",
    "attended{}_norm": "attention.output.LayerNorm",
    "widen{}": "intermediate.dense",
    "narrow{}": "output.dense",
    "narrow{}_norm": "output.LayerNorm",
}


def _published_names() -> dict[str, str]:
    layers = {
        "tokens_norm": "bert.embeddings.LayerNorm",
        "head": "cls.predictions.transform.dense",
        "head_norm": "cls.predictions.transform.LayerNorm",
    }
    for n in range(LAYERS):
        layers |= {a.format(n): f"bert.encoder.layer.{n}.{b}" for a, b in _BLOCK.items()}
    parts = ("weight", "bias")
    return _TABLES | {f"{a}_{part}": f"{b}.{part}" for a, b in layers.items() for part in parts}


def _add_to_checksum(checksum: int, values: Floats) -> int:
    return zlib.crc32(values.data, checksum)


def read_weights(path: Path, rows: Sequence[int]) -> dict[str, Floats]:
    """The weights in a safetensors file, where zici's token n is the encoder's token `rows[n]`."""
    try:
        # transformers renames gamma and beta when it saves a copy.
        published = {
            name.replace(".gamma", ".weight").replace(".beta", ".bias"): value
            for name, value in load_file(path).items()
        }
        weights = {name: published[theirs] for name, theirs in _published_names().items()}
        if reduce(_add_to_checksum, weights.values(), 0) != CHECKSUM:
            raise KeyError
    except (SafetensorError, KeyError, TypeError) as error:
        raise ModelError(f"{path} is damaged, or is not the weights of {REPOSITORY}") from error
    weights["tokens"], weights["bias"] = weights["tokens"][rows], weights["bias"][rows]
    weights["places"] = weights["places"] + weights.pop("segments")[0]
    return weights


def adapt(weights: dict[str, Floats], adapter: Mapping[str, Floats]) -> None:
    """Add an adapter's changes: whole for a vector, and as two thin factors for a matrix."""
    for name, value in weights.items():
        if name in adapter:
            weights[name] = value + adapter[name]
        elif f"{name}_up" in adapter:
            up, down = (adapter[f"{name}_{part}"].astype(np.float32) for part in ("up", "down"))
            weights[name] = value + up @ down
