"""Low-rank adapters: how they are stored, and how they change an encoder's weights.

For a matrix `name`, an adapter has the two thin factors `name_up` and `name_down`. For a vector, it
has the whole change.
"""

from collections.abc import Mapping

import numpy as np

from zici.inference.quantize import quantized
from zici.inference.runtime import Floats

_STEP = "_step"


def packed(adapter: Mapping[str, Floats]) -> dict[str, np.ndarray]:
    """Factors in int8, and the rest in float16."""
    members: dict[str, np.ndarray] = {}
    for name, value in adapter.items():
        if name.endswith(("_up", "_down")):
            axis = 1 if name.endswith("_down") else 0
            members[name], step = quantized(value, axis)
            members[name + _STEP] = np.expand_dims(step, axis)
        else:
            members[name] = value.astype(np.float16)
    return members


def unpacked(members: Mapping[str, np.ndarray]) -> dict[str, Floats]:
    return {
        name: value.astype(np.float32) * members.get(name + _STEP, 1)
        for name, value in members.items()
        if not name.endswith(_STEP)
    }


def merged(weights: Mapping[str, Floats], adapter: Mapping[str, Floats]) -> dict[str, Floats]:
    changed = dict(weights)
    for name, value in weights.items():
        if name in adapter:
            changed[name] = value + adapter[name]
        elif f"{name}_up" in adapter:
            changed[name] = value + adapter[f"{name}_up"] @ adapter[f"{name}_down"]
    return changed
