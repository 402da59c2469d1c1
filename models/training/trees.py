"""Fit boosted trees, and write them as the graph that `zici.runtime.Ranker` runs."""

from collections import defaultdict
from itertools import count
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import ArrayLike
from onnx import TensorProto, helper


def fit_trees(
    evidence: ArrayLike,
    labels: ArrayLike,
    weights: ArrayLike,
    trees: int,
    known: ArrayLike | None = None,
    **options: object,
) -> bytes:
    """Log loss makes the output a calibrated probability, at the weighted rate of errors.

    With the `known` log odds of each row, the trees learn only what to add to them.
    """
    settings = {
        "objective": "binary",
        "learning_rate": 0.05,
        "num_leaves": 31,
        "min_data_in_leaf": 40,
        "lambda_l2": 10,
        "feature_fraction": 0.5,
        "max_bin": 127,
        "deterministic": True,
        "force_col_wise": True,
        "verbose": -1,
    }
    data = lightgbm.Dataset(np.asarray(evidence), np.asarray(labels), weight=np.asarray(weights))
    if known is not None:
        data.set_init_score(np.asarray(known))
    return to_graph(lightgbm.train(settings | options, data, trees))


def to_graph(booster: lightgbm.Booster) -> bytes:
    table: dict[str, list[Any]] = defaultdict(list)

    def add(prefix: str, **values: object) -> None:
        for name, value in values.items():
            table[f"{prefix}_{name}"].append(value)

    for tree, description in enumerate(booster.dump_model()["tree_info"]):
        queue, children = [description["tree_structure"]], count(1)
        for number, node in enumerate(queue):
            add("nodes", treeids=tree, nodeids=number, featureids=node.get("split_feature", 0))
            if "leaf_value" in node:
                add("nodes", modes="LEAF", values=0.0, truenodeids=0, falsenodeids=0)
                add(
                    "target", treeids=tree, nodeids=number, ids=0, weights=float(node["leaf_value"])
                )
            else:
                add("nodes", modes="BRANCH_LEQ", values=float(node["threshold"]))
                add("nodes", truenodeids=next(children), falsenodeids=next(children))
                queue += [node["left_child"], node["right_child"]]
    trees = helper.make_node("TreeEnsembleRegressor", ["evidence"], ["odds"], domain="ai.onnx.ml")
    trees.attribute.extend(
        helper.make_attribute(k, v) for k, v in {**table, "n_targets": 1}.items()
    )
    graph = helper.make_graph(
        [trees, helper.make_node("Sigmoid", ["odds"], ["probability"])],
        "ranker",
        [
            helper.make_tensor_value_info(
                "evidence", TensorProto.FLOAT, [None, booster.num_feature()]
            )
        ],
        [helper.make_tensor_value_info("probability", TensorProto.FLOAT, [None, 1])],
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())
