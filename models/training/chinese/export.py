"""The Bi-LSTM to an int8 ONNX graph, and back, so that training can go on from shipped weights.

The graph follows `BiLSTM.forward`. Its weights keep their torch names.
"""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from training.chinese.network import BIGRAM_STRIDE, BiLSTM, Size
from zici.archives import read_archive, write_archive
from zici.graphs import Graph, Shapes


class _Graph(Graph):
    def __init__(self, model: BiLSTM) -> None:
        super().__init__()
        self.size = model.size
        for name, tensor in model.state_dict().items():
            self.store(name, tensor.numpy())

    def linear(self, value: str, weight: str, bias: str) -> str:
        columns = self("Transpose", weight)
        return self("DynamicQuantizeMatMul", value, columns, f"{weight}.scale", "", bias)

    def stack(self, name: str, value: str, direction: str) -> str:
        width = self.size.width
        order = np.arange(4 * width).reshape(4, width)[[0, 3, 1, 2]].reshape(1, -1)  # i o f c
        zeros = np.zeros(order.shape, dtype=np.int8)
        for layer in range(self.size.layers):
            ih, hh, ih_scale, hh_scale, ih_bias, hh_bias = (
                self("Gather", f"{name}.layers.{layer}.{part.format(side)}", order)
                for part in ("weight_{}_l0", "weight_{}_l0.scale", "bias_{}_l0")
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
            states = self("Squeeze", states, [1])
            value = self("Add", value, states) if layer else states
        return value


def _graph(model: BiLSTM) -> bytes:
    g, size = _Graph(model), model.size
    characters = g.embed("characters.weight", "ids")
    before = g("Concat", g.cut("ids", 0, 1), "ids", axis=0)
    after = g("Concat", "ids", g.cut("ids", -1), axis=0)
    pairs = g("Add", g("Mul", before, BIGRAM_STRIDE), after)
    bigrams = g.embed("bigrams.weight", g("Mod", pairs, size.bigram_rows))
    left = g("Concat", g.cut(characters, 0, -2), g.cut(bigrams, 0, -3), axis=2)
    right = g("Concat", g.cut(characters, 2), g.cut(bigrams, 3), axis=2)
    sides = g.stack("rightward", left, "forward"), g.stack("leftward", right, "reverse")
    context = g("Gather", g("Concat", *sides, axis=2), "positions")
    context = g("LayerNormalization", context, "norm.weight", "norm.bias")
    both, half = g.linear(context, "gate.weight", "gate.bias"), model.project.in_features
    value, gate = g.cut(both, 0, half, axis=2), g.cut(both, half, axis=2)
    gated = g("Mul", value, g("Mul", gate, g("Sigmoid", gate)))
    guess = g.linear(gated, "project.weight", "project.bias")
    output = g("LogSoftmax", g.linear(guess, "characters.weight", "bias"))
    inputs: Shapes = {"ids": ["tokens", "batch"], "positions": ["wanted"]}
    return bytes(g.model(inputs, output, ["wanted", "batch", size.tokens]).SerializeToString())


def export(model: BiLSTM, han: str, folder: Path) -> None:
    write_archive(folder, "chinese-bilstm", network=_graph(model), han=han, size=asdict(model.size))


def restore(folder: Path) -> BiLSTM:
    """The exported model in torch again."""
    archive = read_archive(folder, "chinese-bilstm")
    tensors = onnx.load_from_string(archive["network"]).graph.initializer
    stored = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in tensors}
    model = BiLSTM(Size(**archive["size"]))
    model.load_state_dict(
        {
            name: stored[name] * stored[f"{name}.scale"][:, None]
            if like.ndim == 2
            else stored[name]
            for name, like in model.state_dict().items()
        }
    )
    return model
