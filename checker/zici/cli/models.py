"""`zici models`."""

import json
import logging
from argparse import Namespace
from contextlib import closing

from zici.cli.console import Console
from zici.cli.progress import DownloadProgress
from zici.errors import ModelError, cause_of
from zici.inference.archives import is_whole
from zici.inference.encoders.cache import installed_path
from zici.inference.encoders.recipe import sources
from zici.inference.models import model_files
from zici.messages import Message


def _megabytes() -> int:
    return round(sum(source.size for source in sources(model_files())) / 1e6)


def show_status(arguments: Namespace, console: Console) -> int:
    path = installed_path(model_files())
    installed = is_whole(path)
    damaged = path.exists() and not installed
    if arguments.json:
        status = {"installed": installed, "damaged": damaged, "path": str(path)}
        print(json.dumps(status | {"megabytes": _megabytes()}))
        return 0
    if installed:
        state = Message("The second opinion is installed in {path}.", "复核模型已安装在 {path}。")
    elif damaged:
        state = Message(
            "The second opinion in {path} is damaged. Run `zici models install` again.",
            "{path} 中的复核模型已损坏。请重新运行 `zici models install`。",
        )
    else:
        state = Message(
            "The second opinion is not installed. `zici models install` downloads {size} MB.",
            "复核模型尚未安装。`zici models install` 需要下载 {size} MB。",
        )
    console.say(state.filled(path=path, size=_megabytes()))
    return 0


def install_models(arguments: Namespace, console: Console) -> int:
    from zici.inference.encoders.install import install

    logging.getLogger("huggingface_hub.utils._http").setLevel(logging.ERROR)  # each retry
    hub = Message(
        "the Hugging Face hub ({size} MB)", "Hugging Face（{size} MB）", size=_megabytes()
    )
    console.tell(
        Message(
            "preparing {names} from {origin}.",
            "正在从 {origin} 准备 {names}。",
            names=", ".join(source.repository for source in sources(model_files())),
            origin=arguments.source or hub,
        )
    )
    try:
        with closing(DownloadProgress()) as progress:
            path = install(model_files(), arguments.source, progress.show)
    except KeyboardInterrupt:
        problem, status = Message("interrupted", "已中断"), 130
    except (ModelError, OSError) as error:
        problem, status = cause_of(error), 2
    else:
        done = Message(
            "The second opinion is installed in {path}, and is now the default.",
            "复核模型已安装在 {path}，今后默认使用。",
        )
        console.say(done.filled(path=path))
        return 0
    failed = Message(
        "not installed: {problem}. zici works as before. Run the command again to retry.",
        "没有安装：{problem}。zici 仍可照常使用。重新运行此命令即可重试。",
    )
    console.tell(failed.filled(problem=problem))
    return status
