"""A transformers model to the graph that zici ships: int8 operators, and no weights."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
import onnxscript.optimizer
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from training.encoders.config import EncoderConfig
from zici.inference.encoders.recipe import SMOOTHING, Slot
from zici.inference.quantize import block_size
from zici.inference.runtime import Floats

#: The first that has the Attention operator.
OPSET = 23


class Served(nn.Module):
    """One text's ids in; log probabilities and states out, at the wanted positions."""

    def __init__(self, model: Any, config: EncoderConfig) -> None:
        super().__init__()
        self.model = model
        self._narrow_at = config.narrow_at.format(last=model.config.num_hidden_layers - 1)
        #: Where the input's tokens are predicted, the last is the mask, which never is.
        self._predicted = slice(None if config.outputs else -1)

    def forward(self, ids: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        states: list[Tensor] = []
        hooks = [
            self.model.get_submodule(self._narrow_at).register_forward_pre_hook(
                lambda _, given: tuple(value.index_select(1, positions) for value in given)
            ),
            self.model.base_model.register_forward_hook(
                lambda _, given, output: states.append(output.last_hidden_state)
            ),
        ]
        logits = self.model(input_ids=ids).logits
        for hook in hooks:
            hook.remove()
        return logits[..., self._predicted].log_softmax(-1), states[0]


def _float_graph(served: Served) -> tuple[onnx.ModelProto, dict[str, str]]:
    """The graph with its weights as inputs, and the published name of each."""
    example = torch.arange(1, 10)[None], torch.arange(2, 5)
    sizes = {1: torch.export.Dim.DYNAMIC}, {0: torch.export.Dim.DYNAMIC}
    program = torch.onnx.export(
        served.eval(),
        example,
        input_names=["ids", "positions"],
        output_names=["scores", "states"],
        dynamic_shapes=sizes,
        opset_version=OPSET,
        optimize=False,
        verbose=False,
    )
    assert program is not None
    first_names = {weight: name for name, weight in served.model.named_parameters()}
    graph, published = program.model.graph, {}
    for name, weight in served.named_parameters(remove_duplicate=False):
        if name in graph.initializers:
            value = graph.initializers.pop(name)
            value.const_value = None
            graph.inputs.append(value)
            published[name] = first_names[weight]
    onnxscript.optimizer.optimize(program.model)
    return program.model_proto, published


class _Int8Graph:
    """Rewrites the nodes that read a matrix, and notes which tensors the graph will lack."""

    def __init__(
        self,
        graph: onnx.GraphProto,
        published: dict[str, str],
        config: EncoderConfig,
        smoothing: Mapping[str, Floats],
    ) -> None:
        self._published, self._config, self._smoothing = published, config, smoothing
        self._shapes = {
            v.name: [d.dim_value for d in v.type.tensor_type.shape.dim] for v in graph.input
        }
        self.nodes: list[onnx.NodeProto] = []
        self.inputs = [value for value in graph.input if value.name not in published]
        self.constants = list(graph.initializer)
        self.slots: dict[str, Slot] = {}
        transposed = {
            node.output[0]: node.input[0]
            for node in graph.node
            if node.op_type == "Transpose"
            and node.input[0] in published
            and not self._fits(config.unrounded, node.input[0])
        }
        biases = {
            node.input[0]: node
            for node in graph.node
            if node.op_type == "Add" and node.input[1] in published
        }
        folded = set(transposed)
        for node in graph.node:
            if node.output[0] in folded:
                continue
            if node.op_type == "MatMul" and node.input[1] in transposed:
                add = biases.get(node.output[0])
                bias, output = (add.input[1], add.output[0]) if add else ("", node.output[0])
                folded.add(output)
                self._linear(node.input[0], transposed[node.input[1]], bias, output)
            elif node.op_type == "Gather" and self._is_token_table(node):
                self._embedding(node.input[0], node.input[1], node.output[0])
            else:
                self._add(node.op_type, list(node.input), list(node.output), node.domain)
                self.nodes[-1].attribute.extend(node.attribute)

    def _fits(self, pattern: str, weight: str) -> bool:
        return bool(re.fullmatch(pattern, self._published[weight].removesuffix(".weight")))

    def _is_token_table(self, node: onnx.NodeProto) -> bool:
        return node.input[0] in self._published and node.input[1] == "ids"

    def _slot(self, name: str, form: str) -> str:
        own = f"{self._published[name]}:{form}"
        self.slots[own] = Slot(own, self._published[name], form)
        return own

    def _add(
        self,
        operator: str,
        inputs: list[str],
        outputs: list[str],
        domain: str = "",
        **attributes: Any,
    ) -> None:
        inputs = [self._slot(name, "float") if name in self._published else name for name in inputs]
        self.nodes.append(helper.make_node(operator, inputs, outputs, domain=domain, **attributes))

    def _embedding(self, weight: str, ids: str, output: str) -> None:
        table = self._slot(weight, "full-table" if self._config.outputs else "table")
        rows, floats, scales, column, axis = (
            f"{output}_{part}" for part in ("rows", "floats", "scales", "column", "axis")
        )
        self.constants.append(numpy_helper.from_array(np.array([-1]), axis))
        self._add("Gather", [table, ids], [rows])
        self._add("Cast", [rows], [floats], to=TensorProto.FLOAT)
        self._add("Gather", [f"{table}.scale", ids], [scales])
        self._add("Unsqueeze", [scales, axis], [column])
        self._add("Mul", [floats, column], [output])

    def _product(self, value: str, weight: str, bias: str, output: str) -> None:
        in_blocks = self._fits(self._config.in_blocks, weight)
        matrix = self._slot(weight, "blocks" if in_blocks else "matrix")
        if (factors := self._smoothing.get(self._published[weight])) is not None:
            self.constants.append(numpy_helper.from_array(factors, matrix + SMOOTHING))
            self._add("Div", [value, matrix + SMOOTHING], [f"{output}_smooth"])
            value = f"{output}_smooth"
        given = [value, matrix, f"{matrix}.scale"]
        if not in_blocks:
            self._add("DynamicQuantizeMatMul", [*given, "", bias], [output], "com.microsoft")
            return
        outputs, inputs = self._shapes[weight]
        self._add(
            "MatMulNBits",
            [*given, "", "", bias],
            [output],
            "com.microsoft",
            K=inputs,
            N=outputs,
            bits=8,
            block_size=block_size(inputs),
            accuracy_level=4,  # the input is rounded to int8 too, a block at a time
        )

    def _linear(self, value: str, weight: str, bias: str, output: str) -> None:
        name, adaptable = self._published[weight], self._fits(self._config.adaptable, weight)
        frozen = f"{output}_frozen" if adaptable else output
        self._product(value, weight, bias, frozen)
        if not adaptable:
            return
        # An adapter's two factors are optional inputs. Unless they are given, they add zero.
        outputs, inputs = self._shapes[weight]
        for factor, shape in (
            (f"{name}_down", ["rank", inputs]),
            (f"{name}_up", [outputs, "rank"]),
        ):
            self.inputs.append(helper.make_tensor_value_info(factor, TensorProto.FLOAT, shape))
            zeros = np.zeros([size if isinstance(size, int) else 1 for size in shape], np.float32)
            self.constants.append(numpy_helper.from_array(zeros, factor))
            self._add("FusedMatMul", [value, factor], [f"{factor}_out"], "com.microsoft", transB=1)
            value = f"{factor}_out"
        self._add("Add", [frozen, value], [output])


def export(
    model: Any, config: EncoderConfig, smoothing: Mapping[str, Floats]
) -> tuple[bytes, list[Slot]]:
    """The graph, and the tensors that `zici models install` is to fill in."""
    exported, published = _float_graph(Served(model, config))
    int8 = _Int8Graph(exported.graph, published, config, smoothing)
    graph = helper.make_graph(
        int8.nodes, "encoder", int8.inputs, exported.graph.output, int8.constants
    )
    for value in (*graph.input, *graph.output, *graph.initializer):
        del value.metadata_props[:]  # the exporter's notes, which hold paths of this machine
    opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
    served = helper.make_model(graph, opset_imports=opsets, ir_version=exported.ir_version)
    return bytes(served.SerializeToString()), list(int8.slots.values())
