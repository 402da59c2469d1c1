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
_NAMES = {"chinese": Message("Chinese", "中文"), "english": Message("English", "英文")}
_PREFIX = "second-opinion"

_ABSENT = Message("the second opinion is not installed. {remedy}.", "复核模型尚未安装。{remedy}。")
_PARTIAL = Message(
    "the {subject} is not installed, so the bundled models check that language. "
    "Run `{command}`, or set models to auto.",
    "{subject}尚未安装，这种语言改由自带的模型检查。请运行 `{command}`，或把 models 设为 auto。",
)
_OUTDATED = Message(
    "the {subject} is from another version of zici, and is not in use. {remedy}.",
    "{subject}来自另一个版本的 zici，目前没有使用。{remedy}。",
)


def subject(*languages: str) -> Message:
    """What to call the encoders of these languages."""
    if len(languages) == 1:
        return Message("{name} second opinion", "{name}复核模型", name=_NAMES[languages[0]])
    return Message("second opinion", "复核模型")


def install_command(*languages: str) -> str:
    return "zici models install" + (f" --only {languages[0]}" if len(languages) == 1 else "")


def remedy(*languages: str) -> Message:
    return Message(
        "Run `{command}`, or set models to bundled",
        "请运行 `{command}`，或把 models 设为 bundled",
        command=install_command(*languages),
    )


def installed_name(files: ModelFiles, language: str) -> str:
    """It comes from the files that the encoder was made with, so it is never paired with others."""
    parts = (files.digest(names[language]) for names in (ENCODERS, ADAPTERS) if language in names)
    return f"{_PREFIX}-{language}-{''.join(part[:8] for part in parts)}.onnx"


def installed_path(files: ModelFiles, language: str) -> Path:
    return cache_folder() / installed_name(files, language)


def outdated(files: ModelFiles, language: str) -> list[Path]:
    """Encoders that were installed for other versions of the models."""
    current = installed_path(files, language)
    own = [path for path in current.parent.glob(f"{_PREFIX}-{language}-*.onnx") if path != current]
    # Before version 0.6, one zip archive held both languages.
    return [*own, *current.parent.glob(f"{_PREFIX}-*.zip")]


def missing(files: ModelFiles) -> list[str]:
    """The languages whose encoders are not installed."""
    return [each for each in ENCODERS if not os.path.isfile(installed_path(files, each))]


def model_set(setting: str) -> ModelSet:
    """The one that the `models` setting asks for. `full` needs at least one encoder."""
    files = model_files()
    if setting == "bundled":
        return ModelSet(files)
    absent = missing(files)
    encoders = {each: installed_path(files, each) for each in ENCODERS if each not in absent}
    if setting == "full" and not encoders:
        raise ModelError(_ABSENT.filled(remedy=remedy()))
    return ModelSet.of(files, encoders)


def notice(setting: str) -> Message | None:
    """What to tell a user who expects an encoder that is not in use."""
    if setting == "bundled":
        return None
    files = model_files()
    absent = missing(files)
    if setting == "full" and len(absent) == len(ENCODERS):
        return None  # `model_set` refuses that
    if setting == "full" and absent:
        return _PARTIAL.filled(subject=subject(*absent), command=install_command(*absent))
    if left_behind := [language for language in absent if outdated(files, language)]:
        return _OUTDATED.filled(subject=subject(*left_behind), remedy=remedy(*left_behind))
    return None
