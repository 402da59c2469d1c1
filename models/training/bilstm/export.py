"""A Bi-LSTM to int8 ONNX graphs, and back, so that training can go on from shipped weights.

The states, the softmax and the detector each have a graph, so that none runs unless it is needed.
"""

from dataclasses import asdict
from typing import Any

import numpy as np

from training.bilstm.network import BIGRAM_STRIDE, LOGIT_SCALE, REACHES, BiLSTM, Size
from training.graphs import Shapes
from training.module_graph import ModuleGraph, load_weights


def _stack(g: ModuleGraph, name: str, value: str, direction: str, layers: int) -> str:
    for layer in range(layers):
        states = g.lstm(f"{name}.layers.{layer}", value, direction)
        value = g("Add", value, states) if layer else states
    return value


def _states_graph(model: BiLSTM) -> bytes:
    """It follows `BiLSTM.states`, and also gives the written tokens' logits."""
    g, size = ModuleGraph(model, lambda name: not name.startswith("detector")), model.size
    tokens = g.embed("tokens.weight", "ids")
    before = g("Concat", g.cut("ids", 0, 1), "ids", axis=0)
    after = g("Concat", "ids", g.cut("ids", -1), axis=0)
    pairs = g("Add", g("Mul", before, BIGRAM_STRIDE), after)
    bigrams = g.embed("bigrams.weight", g("Mod", pairs, size.bigram_rows))
    left = g("Concat", g.cut(tokens, 0, -2), g.cut(bigrams, 0, -3), axis=2)
    right = g("Concat", g.cut(tokens, 2), g.cut(bigrams, 3), axis=2)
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
    written = g("Gather", g.cut(tokens, 1), "positions")
    bias = g("Gather", "bias", g("Gather", g.cut("ids", 1), "positions"))
    logits = g("Add", g("ReduceSum", g("Mul", guess, written), [2], keepdims=0), bias)
    inputs: Shapes = {"ids": ["tokens", "batch"], "positions": ["wanted"]}
    outputs: Shapes = {
        g("Concat", context, guess, written, axis=2): ["wanted", "batch", size.state],
        logits: ["wanted", "batch"],
    }
    return bytes(g.model(inputs, outputs).SerializeToString())


def _softmax_graph(model: BiLSTM) -> bytes:
    g, size = ModuleGraph(model, lambda name: name in ("tokens.weight", "bias")), model.size
    scores = g("LogSoftmax", g.linear("guess", "tokens.weight", "bias"))
    graph = g.model({"guess": ["wanted", size.embedding]}, {scores: ["wanted", size.tokens]})
    return bytes(graph.SerializeToString())


def _detector_graph(model: BiLSTM) -> bytes:
    """It follows `Detector.forward`, for one sentence."""
    g, size = ModuleGraph(model, lambda name: name.startswith("detector")), model.size

    def linear(value: str, layer: str) -> str:
        return g.linear(value, f"detector.{layer}.weight", f"detector.{layer}.bias")

    guess = g.cut("states", -2 * size.embedding, -size.embedding, axis=1)
    agreement = g("Mul", guess, g.cut("states", -size.embedding, axis=1))
    logits = g("Unsqueeze", g("Mul", "logits", np.float32(LOGIT_SCALE)), [1])
    hidden = g("Gelu", linear(g("Concat", "states", agreement, logits, axis=1), "narrow"))
    for number, reach in enumerate(REACHES):
        padded = g("Pad", hidden, [reach, 0, reach, 0])
        window = g("Concat", g.cut(padded, 0, -2 * reach), hidden, g.cut(padded, 2 * reach), axis=1)
        hidden = g("Add", hidden, g("Gelu", linear(window, f"layers.{number}")))
    inputs: Shapes = {"states": ["tokens", size.state], "logits": ["tokens"]}
    graph = g.model(inputs, {linear(hidden, "outputs"): ["tokens", size.outputs]})
    return bytes(graph.SerializeToString())


def export(model: BiLSTM) -> dict[str, object]:
    """The members of its model file."""
    members: dict[str, object] = {
        "network": _states_graph(model),
        "softmax": _softmax_graph(model),
        "size": asdict(model.size),
    }
    return members | {"detector": _detector_graph(model)} if model.size.outputs else members


def restore(members: dict[str, Any]) -> BiLSTM:
    """The exported model in torch again."""
    model = BiLSTM(Size(**members["size"]))
    load_weights(model, *(members[name] for name in ("network", "detector") if name in members))
    return model
