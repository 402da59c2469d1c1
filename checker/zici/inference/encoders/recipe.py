"""How to make the served encoder from published weights. Training writes this with the graph."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from zici.errors import ModelError
from zici.inference.encoders.cache import ENCODERS
from zici.inference.encoders.download import PublishedFile, download
from zici.inference.models import ModelFiles
from zici.inference.runtime import Floats
from zici.messages import Message

#: Added to a slot's name: factors in the graph, which divide its input and multiply its weights.
SMOOTHING = ".smoothing"


class Slot(NamedTuple):
    """A tensor that the shipped graph lacks."""

    name: str
    #: The name of the published weight that fills it.
    weight: str
    #: `float`; `table` or `full-table`, for an embedding in 7 or 8 bits; `matrix`, for a linear
    #: layer in 7 bits; or `blocks`, for one in 8 bits with a scale for each block.
    form: str


@dataclass(frozen=True)
class Recipe:
    source: PublishedFile
    #: Of the weights' values, so that a copy saved in another layout is still taken.
    checksum: int
    slots: list[Slot]
    #: zici's token n is the published token `rows[n]`. The mask is last. Empty if none is cut.
    rows: list[int]
    #: The weights that have a row for each token.
    by_token: list[str]
    #: The published ids of the tokens `start`, `end` and `unknown`.
    special: dict[str, int]
    #: The published ids of the tokens that are predicted, if only the output layer is cut.
    outputs: list[int] = field(default_factory=list)
    #: That layer's weights, each with the published weight that it is cut from.
    by_output: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls, files: ModelFiles, name: str) -> Recipe:
        values = files.read(name, "recipe")["recipe"]
        values["source"] = PublishedFile(*values["source"])
        values["slots"] = [Slot(*slot) for slot in values["slots"]]
        return cls(**values)

    def published_names(self) -> list[str]:
        return [self.by_output.get(slot.weight, slot.weight) for slot in self.slots]

    def weights(self, folder: Path | None) -> dict[str, Floats]:
        """The published weights, cut down to zici's tokens."""
        from safetensors import SafetensorError

        path = weights_path(self.source, folder)
        try:
            weights = read_weights(path, self.published_names())
            if checksum(weights) != self.checksum:
                raise KeyError
        except (SafetensorError, KeyError, TypeError, OSError) as error:
            wrong = Message(
                "{path} is missing or damaged, or is not the weights of {name}",
                "{path} 不存在、已损坏，或者不是 {name} 的权重",
            )
            raise ModelError(wrong.filled(path=path, name=self.source.repository)) from error
        cut = {name: weights[whole][self.outputs] for name, whole in self.by_output.items()}
        return weights | cut | {name: weights[name][self.rows] for name in self.by_token}


def sources(files: ModelFiles, languages: Iterable[str] = ENCODERS) -> list[PublishedFile]:
    """What `zici models install` downloads for these languages."""
    return [files.shared(Recipe.load, ENCODERS[language]).source for language in languages]


def megabytes(files: ModelFiles, languages: Iterable[str]) -> int:
    return round(sum(source.size for source in sources(files, languages)) / 1e6)


def weights_path(source: PublishedFile, folder: Path | None) -> Path:
    """In the model's own folder within `folder`, or else in the hub's cache."""
    if folder:
        return folder / source.repository.partition("/")[2] / source.name
    return download(source)


def read_weights(path: Path, names: Iterable[str]) -> dict[str, Floats]:
    from safetensors.numpy import load_file

    # Old checkpoints call a layer norm's weight and bias gamma and beta.
    published = {
        name.replace(".gamma", ".weight").replace(".beta", ".bias"): value
        for name, value in load_file(path).items()
    }
    return {name: published[name] for name in names}


def checksum(weights: Mapping[str, Floats]) -> int:
    total = 0
    for name in sorted(weights):
        total = zlib.crc32(weights[name].data, total)
    return total
