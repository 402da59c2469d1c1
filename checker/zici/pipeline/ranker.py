"""Boosted trees that turn each candidate's features into the probability that it is right."""

import numpy as np
from numpy.typing import NDArray

from zici.errors import ModelError
from zici.inference.manifest import RankerSpec
from zici.inference.models import ModelFiles
from zici.inference.runtime import open_graph
from zici.messages import Message
from zici.pipeline.features import Features

_UNKNOWN_FEATURE = Message(
    "the model {name} needs the feature {feature}, which this version of zici does not have",
    "模型 {name} 需要特征 {feature}，这个版本的 zici 没有它",
)


class Ranker:
    def __init__(self, graph: bytes, spec: RankerSpec, name: str = "") -> None:
        self._session, self._spec, self._name = open_graph(graph), spec, name
        self._inputs = tuple(spec.features)

    @classmethod
    def load(cls, files: ModelFiles, name: str, member: str = "ranker") -> Ranker:
        spec = files.manifest(name).rankers[member]
        return cls(files.read(name, member)[member], spec, f"{name}.zip")

    def __call__(self, features: Features) -> NDArray[np.floating]:
        try:
            matrix = features.matrix(self._inputs)
        except KeyError as error:
            raise ModelError(_UNKNOWN_FEATURE.filled(name=self._name, feature=error)) from error
        own: NDArray[np.floating] = self._session.run(None, {"features": matrix})[0][:, 0]
        if self._spec.corrects:
            prior = features[self._spec.corrects].astype(float)
            own = prior * own / (prior * own + (1 - prior) * (1 - own))
        if self._spec.backed_by:
            own = np.maximum(own, (own + features[self._spec.backed_by]) / 2)
        return own
