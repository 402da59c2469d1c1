"""The encoder as an int8 ONNX graph: one text's ids in, log probabilities and states out."""

import numpy as np
import onnx

from zici.inference.encoders.weights import EPSILON, HEADS
from zici.inference.graphs import Graph, Shapes
from zici.inference.runtime import Floats


class _Encoder(Graph):
    def __init__(self, weights: dict[str, Floats], adaptable: tuple[str, ...]) -> None:
        super().__init__()
        self._weights, self._adaptable = weights, adaptable
        self.inputs: dict[str, list[str | int]] = {"ids": [1, "tokens"], "positions": ["wanted"]}

    def linear(self, name: str, value: str) -> str:
        self.store(name, self._weights[f"{name}_weight"].T, axis=0)
        bias = self._weights[f"{name}_bias"]
        result = self("DynamicQuantizeMatMul", value, name, f"{name}.scale", "", bias)
        if not name.startswith(self._adaptable):
            return result
        # An adapter's two factors are inputs. Unless they are given, they change nothing.
        outputs, inputs = self._weights[f"{name}_weight"].shape
        down, up = f"{name}_weight_down", f"{name}_weight_up"
        self.inputs |= {down: ["rank", inputs], up: [outputs, "rank"]}
        for factor, shape in ((down, (1, inputs)), (up, (outputs, 1))):
            self.tensors.append(onnx.numpy_helper.from_array(np.zeros(shape, "f4"), factor))
            value = self("FusedMatMul", value, factor, transB=1)
        return self("Add", result, value)

    def norm(self, name: str, value: str) -> str:
        weight, bias = (self._weights[f"{name}_norm_{part}"] for part in ("weight", "bias"))
        return self("LayerNormalization", value, weight, bias, epsilon=EPSILON)


def encoder_graph(
    weights: dict[str, Floats], layers: int, adaptable: tuple[str, ...] = ()
) -> onnx.ModelProto:
    """The last token is the mask, which is never predicted."""
    out = {"out_weight": weights["tokens"][:-1], "out_bias": weights["bias"][:-1]}
    g = _Encoder(weights | out, adaptable)
    g.store("tokens", weights["tokens"])
    places = g("Slice", weights["places"], [0], g("Shape", "ids", start=1))
    states = g.norm("tokens", g("Add", g.embed("tokens", "ids"), places))  # (1, n, width)
    for n in range(layers):
        key, value = g.linear(f"key{n}", states), g.linear(f"value{n}", states)
        if n == layers - 1:
            states = g("Gather", states, "positions", axis=1)
        query = g.linear(f"query{n}", states)
        attended = g("MultiHeadAttention", query, key, value, num_heads=HEADS)
        states = g.norm(f"attended{n}", g("Add", states, g.linear(f"attended{n}", attended)))
        wide = g("Gelu", g.linear(f"widen{n}", states))
        states = g.norm(f"narrow{n}", g("Add", states, g.linear(f"narrow{n}", wide)))
    guess = g.norm("head", g("Gelu", g.linear("head", states)))
    tokens, width = weights["tokens"].shape
    outputs: Shapes = {
        g("LogSoftmax", g.linear("out", guess)): [1, "wanted", tokens - 1],
        states: [1, "wanted", width],
    }
    return g.model(g.inputs, outputs)
