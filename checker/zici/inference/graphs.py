"""Build int8 ONNX graphs. Checking never imports this."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

from zici.inference.runtime import Floats

#: With 8 full bits, sums overflow on processors that have AVX2 but not VNNI.
LARGEST_WEIGHT = 63
_TO_THE_END = 1 << 30
_EXTENSIONS = ("DynamicQuantize", "FusedMatMul", "Gelu", "MultiHeadAttention")
_INTEGERS = ("ids", "positions")

Shapes = Mapping[str, list[str | int]]


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[onnx.TensorProto] = []

    def store(self, name: str, weights: Floats, axis: int = 1) -> None:
        """A matrix is stored in int8, with a `name.scale` for each of its lines along `axis`."""
        if weights.ndim == 2:
            scale = np.abs(weights).max(axis, keepdims=True).clip(1e-8) / LARGEST_WEIGHT
            self.tensors.append(numpy_helper.from_array(scale.ravel(), f"{name}.scale"))
            self.tensors.append(
                numpy_helper.from_array(np.rint(weights / scale).astype("i1"), name)
            )
        else:
            self.tensors.append(numpy_helper.from_array(weights, name))

    def __call__(self, operator: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        """Add a node, and name its output. An input that is not a name becomes a constant."""
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self.tensors.append(
                    numpy_helper.from_array(np.array(value), f"c{len(self.tensors)}")
                )
            names.append(value if isinstance(value, str) else self.tensors[-1].name)
        output = f"n{len(self.nodes)}"
        domain = "com.microsoft" if operator.startswith(_EXTENSIONS) else ""
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def cut(self, value: str, start: int, end: int = _TO_THE_END, axis: int = 0) -> str:
        return self("Slice", value, [start], [end], [axis])

    def embed(self, table: str, ids: str) -> str:
        rows = self("Cast", self("Gather", table, ids), to=TensorProto.FLOAT)
        return self("Mul", rows, self("Unsqueeze", self("Gather", f"{table}.scale", ids), [-1]))

    def model(self, inputs: Shapes, outputs: Shapes) -> onnx.ModelProto:
        """The finished graph. Ids and positions are integers, and the rest are floats."""

        def described(shapes: Shapes) -> list[onnx.ValueInfoProto]:
            return [
                helper.make_tensor_value_info(
                    name, TensorProto.INT64 if name in _INTEGERS else TensorProto.FLOAT, shape
                )
                for name, shape in shapes.items()
            ]

        graph = helper.make_graph(
            self.nodes, "zici", described(inputs), described(outputs), self.tensors
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)
