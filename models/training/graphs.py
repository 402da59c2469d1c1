"""Build the int8 ONNX graphs of the recurrent networks, for which torch has no exporter."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

from zici.inference.quantize import quantized
from zici.inference.runtime import Floats

_TO_THE_END = 1 << 30
_EXTENSIONS = ("DynamicQuantize", "Gelu")
_INTEGERS = ("ids", "positions")

Shapes = Mapping[str, list[str | int]]


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[onnx.TensorProto] = []

    def store(self, name: str, weights: Floats) -> None:
        """A matrix is stored in int8, with a `name.scale` for each of its rows."""
        if weights.ndim == 2:
            values, scale = quantized(weights, axis=1)
            self.tensors.append(numpy_helper.from_array(scale, f"{name}.scale"))
            self.tensors.append(numpy_helper.from_array(values, name))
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
