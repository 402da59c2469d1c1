"""A folder of model files that fit together, and the two sets of models: bundled and full."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from zici.errors import ModelError
from zici.inference.archives import MANIFEST, digest, model_folder, read_archive, usual_remedy
from zici.inference.manifest import Manifest
from zici.messages import Message

if TYPE_CHECKING:
    from zici.inference.encoders.encoder import Encoder


_MISMATCHED = Message(
    "the model {path} is not the one that {dependent} was fitted with. {remedy}.",
    "模型 {path} 与训练 {dependent} 时所用的不是同一个。{remedy}。",
)
_NO_MANIFEST = Message(
    "the model {path} has no manifest, so it is from an older zici. {remedy}.",
    "模型 {path} 没有清单，它来自旧版本的 zici。{remedy}。",
)


class ModelFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loaded: dict[tuple[object, ...], Any] = {}

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.zip"

    def shared[Loaded](self, load: Callable[..., Loaded], *arguments: object) -> Loaded:
        """`load(self, *arguments)`, which is called only the first time."""
        if (key := (load, *arguments)) not in self._loaded:
            self._loaded[key] = load(self, *arguments)
        loaded: Loaded = self._loaded[key]
        return loaded

    def _digest(self, name: str) -> str:
        file, _, member = name.partition("/")
        return digest(self.path(file), member)

    def digest(self, name: str) -> str:
        """That of a file, or of one member as `file/member`."""
        return self.shared(ModelFiles._digest, name)

    def _manifest(self, name: str) -> Manifest:
        if not (found := read_archive(self.path(name), MANIFEST)):
            raise ModelError(_NO_MANIFEST.filled(path=self.path(name), remedy=usual_remedy()))
        manifest = Manifest.of(found[MANIFEST])
        for other, expected in manifest.models.items():
            if self.digest(other) != expected:
                path, remedy = self.path(other.partition("/")[0]), usual_remedy()
                raise ModelError(
                    _MISMATCHED.filled(path=path, dependent=f"{name}.zip", remedy=remedy)
                )
        return manifest

    def manifest(self, name: str) -> Manifest:
        """A file is refused if any that it was fitted with has changed."""
        return self.shared(ModelFiles._manifest, name)

    def read(self, name: str, *members: str) -> dict[str, Any]:
        self.manifest(name)
        return read_archive(self.path(name), *members)


@cache
def _files_in(folder: Path) -> ModelFiles:
    return ModelFiles(folder)


def model_files() -> ModelFiles:
    """The shipped files, or those in ZICI_MODEL_DIR. All checkers of a process share them."""
    return _files_in(model_folder())


class ModelSet(NamedTuple):
    files: ModelFiles
    #: The languages that have a second opinion, each with its installed encoder.
    encoders: frozenset[tuple[str, Path]] = frozenset()

    @classmethod
    def of(cls, files: ModelFiles, encoders: Mapping[str, Path]) -> ModelSet:
        return cls(files, frozenset(encoders.items()))

    def name_for(self, language: str) -> str:
        return "full" if language in dict(self.encoders) else "bundled"

    def encoder(self, language: str) -> Encoder | None:
        """It is loaded when it is first asked for."""
        if not (path := dict(self.encoders).get(language)):
            return None
        from zici.inference.encoders.encoder import Encoder

        return self.files.shared(Encoder, path, language)
