"""A torch module's weights in an int8 ONNX graph, under their torch names, and back again."""

from collections.abc import Callable

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from training.graphs import Graph


class ModuleGraph(Graph):
    def __init__(self, model: nn.Module, holds: Callable[[str], bool] = bool) -> None:
        """`holds` says by its name whether a weight belongs in this graph."""
        super().__init__()
        self._model = model
        for name, tensor in model.state_dict().items():
            if holds(name):
                self.store(name, tensor.numpy())

    def linear(self, value: str, weight: str, bias: str) -> str:
        columns = self("Transpose", weight)
        return self("DynamicQuantizeMatMul", value, columns, f"{weight}.scale", "", bias)

    def lstm(self, name: str, value: str, direction: str, layer: str = "l0") -> str:
        """One layer of an `nn.LSTM`, in one direction: (n, batch, inputs) to (n, batch, width)."""
        width = self._model.get_parameter(f"{name}.weight_hh_{layer}").shape[1]
        order = np.arange(4 * width).reshape(4, width)[[0, 3, 1, 2]].reshape(1, -1)  # i o f c
        zeros = np.zeros(order.shape, dtype=np.int8)
        ih, hh, ih_scale, hh_scale, ih_bias, hh_bias = (
            self("Gather", f"{name}.{part}_{side}_{layer}{suffix}", order)
            for part, suffix in (("weight", ""), ("weight", ".scale"), ("bias", ""))
            for side in ("ih", "hh")
        )
        states = self(
            "DynamicQuantizeLSTM",
            value,
            *(self("Transpose", weights, perm=[0, 2, 1]) for weights in (ih, hh)),
            self("Concat", ih_bias, hh_bias, axis=1),
            *("", "", "", "", ih_scale, zeros, hh_scale, zeros),
            hidden_size=width,
            direction=direction,
        )
        return self("Squeeze", states, [1])


def load_weights(model: nn.Module, *graphs: bytes) -> None:
    """So that training can go on from shipped weights."""
    tensors = (t for graph in graphs for t in onnx.load_from_string(graph).graph.initializer)
    stored = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in tensors}
    model.load_state_dict(
        {
            name: stored[name] * stored[f"{name}.scale"][:, None]
            if like.ndim == 2
            else stored[name]
            for name, like in model.state_dict().items()
        }
    )
