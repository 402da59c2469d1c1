"""`zici models`."""

import json
import logging
from argparse import Namespace
from contextlib import closing

from zici.cli.console import Console
from zici.cli.progress import DownloadProgress
from zici.errors import ModelError, cause_of
from zici.inference.encoders.cache import ENCODERS, install_command, installed_path, subject
from zici.inference.encoders.graph_file import is_whole
from zici.inference.encoders.recipe import megabytes, sources
from zici.inference.models import model_files
from zici.messages import Message
from zici.settings.folders import cache_folder

_INSTALLED = Message("The {subject} is installed in {path}.", "{subject}已安装在 {path}。")
_DAMAGED = Message(
    "The {subject} in {path} is damaged. Run `{command}` again.",
    "{path} 中的{subject}已损坏。请重新运行 `{command}`。",
)
_ABSENT = Message(
    "The {subject} is not installed. `{command}` downloads {megabytes} MB.",
    "{subject}尚未安装。`{command}` 需要下载 {megabytes} MB。",
)


def _status(language: str) -> dict[str, object]:
    path = installed_path(model_files(), language)
    installed = is_whole(path)
    return {
        "installed": installed,
        "damaged": path.exists() and not installed,
        "path": str(path),
        "megabytes": megabytes(model_files(), [language]),
    }


def _described(language: str) -> Message:
    status = _status(language)
    state = _INSTALLED if status["installed"] else _DAMAGED if status["damaged"] else _ABSENT
    return state.filled(**status, subject=subject(language), command=install_command(language))


def show_status(arguments: Namespace, console: Console) -> int:
    if not arguments.json:
        for language in ENCODERS:
            console.say(_described(language))
        return 0
    languages = {language: _status(language) for language in ENCODERS}
    absent = [language for language, status in languages.items() if not status["installed"]]
    whole = {
        "installed": not absent,
        "damaged": any(status["damaged"] for status in languages.values()),
        "path": str(cache_folder()),
        "megabytes": megabytes(model_files(), absent or ENCODERS),
    }
    print(json.dumps(whole | {"languages": languages}))
    return 0


def install_models(arguments: Namespace, console: Console) -> int:
    asked = [arguments.only] if arguments.only else list(ENCODERS)
    absent = [language for language in asked if not _status(language)["installed"]]
    if absent and (failure := _install(absent, arguments, console)):
        return failure
    for language in asked:
        console.say(_described(language))
    console.say(Message("zici now uses it by default.", "zici 今后默认使用复核模型。"))
    return 0


def _install(languages: list[str], arguments: Namespace, console: Console) -> int:
    from zici.inference.encoders.install import install

    files = model_files()
    logging.getLogger("huggingface_hub.utils._http").setLevel(logging.ERROR)  # each retry
    hub = Message(
        "the Hugging Face hub ({size} MB)",
        "Hugging Face（{size} MB）",
        size=megabytes(files, languages),
    )
    console.tell(
        Message(
            "preparing {names} from {origin}.",
            "正在从 {origin} 准备 {names}。",
            names=", ".join(source.repository for source in sources(files, languages)),
            origin=arguments.source or hub,
        )
    )
    try:
        with closing(DownloadProgress()) as progress:
            install(files, languages, arguments.source, progress.show)
    except KeyboardInterrupt:
        problem, status = Message("interrupted", "已中断"), 130
    except (ModelError, OSError) as error:
        problem, status = cause_of(error), 2
    else:
        return 0
    failed = Message(
        "not installed: {problem}. zici works as before. Run the command again to retry.",
        "没有安装：{problem}。zici 仍可照常使用。重新运行此命令即可重试。",
    )
    console.tell(failed.filled(problem=problem))
    return status
