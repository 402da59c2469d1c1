"""Fit boosted trees, and write them as the graph that `zici.pipeline.ranker` runs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import lightgbm
import numpy as np
from onnx import TensorProto, helper

from zici.inference.manifest import RankerSpec
from zici.pipeline.features import Features
from zici.pipeline.ranker import Ranker

SETTINGS = {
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


@dataclass(frozen=True)
class FittedRanker:
    graph: bytes
    spec: RankerSpec

    def load(self) -> Ranker:
        return Ranker(self.graph, self.spec)

    def backed_by(self, feature: str) -> FittedRanker:
        return FittedRanker(self.graph, replace(self.spec, backed_by=feature))


@dataclass
class Dataset:
    """Candidates' features, each with whether it is right and how much it counts."""

    tables: list[Features] = field(default_factory=list)
    labels: list[bool] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)

    def add(
        self, features: Features, labels: list[bool], weight: float | list[float] = 1.0
    ) -> None:
        if labels:
            self.tables.append(features)
            self.labels += labels
            self.weights += weight if isinstance(weight, list) else [weight] * len(labels)

    @classmethod
    def joined(cls, parts: Sequence[Dataset]) -> Dataset:
        whole = cls()
        for part in parts:
            whole.tables += part.tables
            whole.labels += part.labels
            whole.weights += part.weights
        return whole

    def fit(self, trees: int, seed: int, corrects: str = "", **options: object) -> FittedRanker:
        """Log loss makes the output a calibrated probability, at the weighted rate of errors.

        Trees that correct a probability among the features learn what to add to its log odds.
        """
        features = Features.stacked(self.tables)
        matrix, labels = features.matrix(features.names), np.array(self.labels)
        data = lightgbm.Dataset(matrix, labels, weight=np.array(self.weights))
        if corrects:
            prior = features[corrects].astype(float).clip(max=1 - 1e-6)
            data.set_init_score(np.log(prior / (1 - prior)))
        booster = lightgbm.train(SETTINGS | options | {"seed": seed}, data, trees)
        return FittedRanker(to_graph(booster), RankerSpec(list(features.names), corrects))


def out_of_fold(folds: list[Dataset], fit: Callable[[Dataset], FittedRanker]) -> list[FittedRanker]:
    """For each fold, a ranker fitted on all the others."""
    return [fit(Dataset.joined([other for other in folds if other is not own])) for own in folds]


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
    trees = helper.make_node("TreeEnsembleRegressor", ["features"], ["odds"], domain="ai.onnx.ml")
    trees.attribute.extend(
        helper.make_attribute(k, v) for k, v in {**table, "n_targets": 1}.items()
    )
    graph = helper.make_graph(
        [trees, helper.make_node("Sigmoid", ["odds"], ["probability"])],
        "ranker",
        [
            helper.make_tensor_value_info(
                "features", TensorProto.FLOAT, [None, booster.num_feature()]
            )
        ],
        [helper.make_tensor_value_info("probability", TensorProto.FLOAT, [None, 1])],
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())
