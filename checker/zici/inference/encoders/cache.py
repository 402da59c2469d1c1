"""Where the prepared encoders are kept, and whether to use them."""

import os
from pathlib import Path

from zici.errors import ModelError
from zici.inference.archives import checksum
from zici.messages import Message
from zici.settings.folders import cache_folder

ADAPTER, PREPARED = "chinese-adapter", "second-opinion"
REMEDY = Message(
    "Run `zici models install`, or set models to bundled",
    "请运行 `zici models install`，或把 models 设为 bundled",
)


def prepared_path(models: Path) -> Path:
    """Each adapter has its own, so an encoder is never paired with another's judge."""
    return cache_folder() / f"{PREPARED}-{checksum(models, ADAPTER)}.zip"


def outdated(models: Path) -> list[Path]:
    """Encoders that were prepared for other versions of the models."""
    current = prepared_path(models)
    return [path for path in current.parent.glob(f"{PREPARED}-*.zip") if path != current]


def second_opinion(models: Path, setting: str) -> Path | None:
    """The encoder that the `models` setting asks for."""
    if setting != "bundled" and os.path.isfile(path := prepared_path(models)):
        return path
    if setting == "full":
        absent = Message(
            "the second opinion is not installed. {remedy}.", "复核模型尚未安装。{remedy}。"
        )
        raise ModelError(absent.filled(remedy=REMEDY))
    return None


def notice(models: Path, setting: str) -> Message | None:
    """What to tell a user whose second opinion an upgrade has left behind."""
    if setting == "auto" and not second_opinion(models, setting) and outdated(models):
        return Message(
            "the second opinion is from another version of zici, and is not in use. {remedy}.",
            "复核模型来自另一个版本的 zici，目前没有使用。{remedy}。",
            remedy=REMEDY,
        )
    return None
