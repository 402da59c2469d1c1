"""What a step of training is given."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from training.data import Data
from training.loop import Run
from zici.inference.archives import read_archive
from zici.inference.encoders.cache import installed_name
from zici.inference.encoders.graph_file import write_graph
from zici.inference.encoders.install import served_graph
from zici.inference.models import ModelFiles, ModelSet

#: What a step gives: the members of its model file.
Members = dict[str, object]


class Context:
    def __init__(self, data: Data, options: Namespace) -> None:
        """`options` are those of train.py."""
        self.data, self.options, self.seed = data, options, int(options.seed)
        self.work: Path = options.work
        self.folder = self.work / "models"
        self.files = ModelFiles(self.folder)

    def reload(self) -> None:
        """Forget the loaded models, after a file has changed."""
        self.files = ModelFiles(self.folder)

    def shared[Made](self, make: Callable[[Context], Made]) -> Made:
        """`make(self)`, which is called once until a model file changes."""
        return self.files.shared(_made, make, self)  # type: ignore[return-value]

    def current(self, name: str, *members: str) -> dict[str, Any]:
        """A model file as it stands, stale or not, for a run that goes on from its weights."""
        return read_archive(self.files.path(name), *members)

    def run(self, name: str) -> Run:
        options, checkpoint = self.options, self.work / f"{name}.pt"
        return Run(
            checkpoint,
            options.minutes,
            options.rate,
            options.bfloat16,
            self.seed,
            options.workers,
            options.batch_scale,
        )

    def model_set(self, name: str, language: str) -> ModelSet:
        """`bundled`, or `full` with one language's encoder installed in the work folder."""
        if name == "bundled":
            return ModelSet(self.files)
        if not (path := self.work / installed_name(self.files, language)).exists():
            write_graph(path, served_graph(self.files, language, self.options.encoders))
        return ModelSet.of(self.files, {language: path})


def _made(files: ModelFiles, make: Callable[[Context], object], context: Context) -> object:
    return make(context)
