"""Where the installed encoders are kept, and whether to use them."""

import os
from pathlib import Path

from zici.errors import ModelError
from zici.inference.models import ModelFiles, ModelSet, model_files
from zici.messages import Message
from zici.settings.folders import cache_folder

#: For each language, the model file that describes its encoder, and that of any merged adapter.
ENCODERS = {"chinese": "chinese-encoder", "english": "english-encoder"}
ADAPTERS = {"chinese": "chinese-adapter"}
REMEDY = Message(
    "Run `zici models install`, or set models to bundled",
    "请运行 `zici models install`，或把 models 设为 bundled",
)
_PREFIX = "second-opinion"


def installed_path(files: ModelFiles) -> Path:
    """Its name comes from the files that it was made with, so it is never paired with others."""
    parts = (files.digest(name)[:4] for name in (*ENCODERS.values(), *ADAPTERS.values()))
    return cache_folder() / f"{_PREFIX}-{''.join(parts)}.zip"


def outdated(files: ModelFiles) -> list[Path]:
    """Encoders that were installed for other versions of the models."""
    current = installed_path(files)
    return [path for path in current.parent.glob(f"{_PREFIX}-*.zip") if path != current]


def model_set(setting: str) -> ModelSet:
    """The one that the `models` setting asks for."""
    files = model_files()
    if setting != "bundled" and os.path.isfile(path := installed_path(files)):
        return ModelSet(files, path)
    if setting == "full":
        absent = Message(
            "the second opinion is not installed. {remedy}.", "复核模型尚未安装。{remedy}。"
        )
        raise ModelError(absent.filled(remedy=REMEDY))
    return ModelSet(files)


def notice(setting: str) -> Message | None:
    """What to tell a user whose second opinion an upgrade has left behind."""
    if setting == "auto" and not model_set(setting).encoders and outdated(model_files()):
        return Message(
            "the second opinion is from another version of zici, and is not in use. {remedy}.",
            "复核模型来自另一个版本的 zici，目前没有使用。{remedy}。",
            remedy=REMEDY,
        )
    return None
