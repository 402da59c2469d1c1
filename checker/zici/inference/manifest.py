"""What a model file says about itself."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class RankerSpec:
    #: The names of the trees' inputs, in their order.
    features: list[str]
    #: A feature that is an earlier model's probability. The trees give a factor on its odds.
    corrects: str = ""
    #: A feature that is another ranker's probability. Where that is higher, the mean is taken.
    backed_by: str = ""


@dataclass(frozen=True)
class Manifest:
    #: The digest of each model file that it was fitted with, or of one member as `file/member`.
    models: dict[str, str] = field(default_factory=dict)
    #: The digest of each group of the data folder that it was fitted on.
    data: dict[str, str] = field(default_factory=dict)
    rankers: dict[str, RankerSpec] = field(default_factory=dict)
    #: By purpose, and then by profile.
    thresholds: dict[str, dict[str, float]] = field(default_factory=dict)

    @classmethod
    def of(cls, values: dict[str, Any]) -> Manifest:
        rankers = {name: RankerSpec(**spec) for name, spec in values["rankers"].items()}
        return cls(values["models"], values["data"], rankers, values["thresholds"])
