"""The Bi-LSTM to an int8 ONNX graph, and back, so that training can go on from shipped weights.

The graph follows `BiLSTM.forward`. It also gives the states that the tagger of grammar reads.
"""

from dataclasses import asdict
from typing import Any

from training.chinese.network import BIGRAM_STRIDE, BiLSTM, Size
from training.graphs import Shapes
from training.module_graph import ModuleGraph, load_weights


def _stack(g: ModuleGraph, name: str, value: str, direction: str, layers: int) -> str:
    for layer in range(layers):
        states = g.lstm(f"{name}.layers.{layer}", value, direction)
        value = g("Add", value, states) if layer else states
    return value


def _graph(model: BiLSTM) -> bytes:
    g, size = ModuleGraph(model), model.size
    characters = g.embed("characters.weight", "ids")
    before = g("Concat", g.cut("ids", 0, 1), "ids", axis=0)
    after = g("Concat", "ids", g.cut("ids", -1), axis=0)
    pairs = g("Add", g("Mul", before, BIGRAM_STRIDE), after)
    bigrams = g.embed("bigrams.weight", g("Mod", pairs, size.bigram_rows))
    left = g("Concat", g.cut(characters, 0, -2), g.cut(bigrams, 0, -3), axis=2)
    right = g("Concat", g.cut(characters, 2), g.cut(bigrams, 3), axis=2)
    sides = (
        _stack(g, "rightward", left, "forward", size.layers),
        _stack(g, "leftward", right, "reverse", size.layers),
    )
    context = g("Gather", g("Concat", *sides, axis=2), "positions")
    context = g("LayerNormalization", context, "norm.weight", "norm.bias")
    both, half = g.linear(context, "gate.weight", "gate.bias"), model.project.in_features
    value, gate = g.cut(both, 0, half, axis=2), g.cut(both, half, axis=2)
    gated = g("Mul", value, g("Mul", gate, g("Sigmoid", gate)))
    guess = g.linear(gated, "project.weight", "project.bias")
    scores = g("LogSoftmax", g.linear(guess, "characters.weight", "bias"))
    states = g("Concat", context, guess, g("Gather", g.cut(characters, 1), "positions"), axis=2)
    inputs: Shapes = {"ids": ["tokens", "batch"], "positions": ["wanted"]}
    outputs: Shapes = {
        scores: ["wanted", "batch", size.tokens],
        states: ["wanted", "batch", 2 * (size.width + size.embedding)],
    }
    return bytes(g.model(inputs, outputs).SerializeToString())


def export(model: BiLSTM, han: str) -> dict[str, object]:
    """The members of its model file."""
    return {"network": _graph(model), "han": han, "size": asdict(model.size)}


def restore(members: dict[str, Any]) -> BiLSTM:
    """The exported model in torch again."""
    model = BiLSTM(Size(**members["size"]))
    load_weights(model, members["network"])
    return model
