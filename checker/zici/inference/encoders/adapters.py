"""Low-rank adapters: how they are stored, and how they change an encoder's weights."""

from collections.abc import Mapping

import numpy as np

from zici.inference.runtime import Floats

#: The adapter for tagging changes these layers of each block. It stays apart from the weights, so
#: that one copy of them in memory does both jobs.
TAGGING_LAYERS, TAGGING_RANK = ("query", "value", "widen", "narrow"), 12
#: Rounding a factor to this many steps is far finer than rounding the weights that it changes.
_STEPS = 63
_STEP = "_step"


def packed(adapter: Mapping[str, Floats]) -> dict[str, np.ndarray]:
    """Thin factors in int8, and the rest in float16."""
    members: dict[str, np.ndarray] = {}
    for name, value in adapter.items():
        if name.endswith(("_up", "_down")):
            step = np.abs(value).max(int(name.endswith("_down")), keepdims=True).clip(1e-8) / _STEPS
            members |= {name: np.rint(value / step).astype(np.int8), name + _STEP: step}
        else:
            members[name] = value.astype(np.float16)
    return members


def unpacked(members: Mapping[str, np.ndarray]) -> dict[str, Floats]:
    return {
        name: value.astype(np.float32) * members.get(name + _STEP, 1)
        for name, value in members.items()
        if not name.endswith(_STEP)
    }


def adapt(weights: dict[str, Floats], adapter: Mapping[str, Floats]) -> None:
    """Add an adapter's changes: whole for a vector, and as two thin factors for a matrix."""
    for name, value in weights.items():
        if name in adapter:
            weights[name] = value + adapter[name]
        elif f"{name}_up" in adapter:
            weights[name] = value + adapter[f"{name}_up"] @ adapter[f"{name}_down"]
