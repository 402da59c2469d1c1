"""Time the command on each kind of file, and the web server."""

import json
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import docx

from session import SLIP, ZICI
from zici.settings.folders import cache_folder


def seconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder with its own cache, which has the user's encoders and no results."""
    with TemporaryDirectory() as name:
        (cache := Path(name, "cache")).mkdir()
        for path in filter(Path.is_file, cache_folder().glob("*")):
            (cache / path.name).symlink_to(path.resolve())
        yield Path(name)


def _environment(folder: Path) -> dict[str, str]:
    return os.environ | {"ZICI_CACHE_DIR": str(folder / "cache"), "ZICI_CONFIG_DIR": str(folder)}


def time_check(folder: Path, *arguments: str) -> float:
    """From start to exit."""
    command, began = [*ZICI, "check", *arguments], time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=_environment(folder), stdout=subprocess.DEVNULL)
    if done.returncode not in (0, 1):
        raise subprocess.CalledProcessError(done.returncode, command)
    return time.perf_counter() - began


def _time_web(folder: Path, models: str, text: str) -> float:
    """One LanguageTool request, once the models are loaded."""
    (folder / "zici.toml").write_text(f'models = "{models}"', encoding="utf-8")
    command, opener = [*ZICI, "web", "--no-browser", "--port", "0"], build_opener(ProxyHandler({}))
    with subprocess.Popen(
        command, cwd=folder, env=_environment(folder), stdout=subprocess.PIPE, encoding="utf-8"
    ) as child:
        try:
            assert child.stdout
            address = re.findall(r"http://127\.0\.0\.1:\d+/", child.stdout.readline())[0]

            def ask(text: str) -> None:
                form = urlencode({"language": "zh-CN", "text": text}).encode()
                with opener.open(f"{address}v2/check", form) as answer:
                    answer.read()

            ask(SLIP)
            return seconds(lambda: ask(text))
        finally:
            child.terminate()


def _write_files(folder: Path, chinese: str, english: str) -> None:
    word, cells = docx.Document(), []
    for paragraph in chinese.split("\n\n"):
        word.add_paragraph(paragraph)
        cells.append({"cell_type": "markdown", "metadata": {}, "source": paragraph})
    word.save(str(folder / "zh.docx"))
    notebook = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    for name, text in (("zh.md", chinese), ("en.md", english), ("zh.ipynb", notebook)):
        (folder / name).write_text(text, encoding="utf-8")


def _commit_and_edit(folder: Path, name: str) -> None:
    git = ["git", "-c", "user.name=zici", "-c", "user.email=zici@example.org"]
    for arguments in (["init", "-q"], ["add", name], ["commit", "-qm", "Add the text"]):
        subprocess.run([*git, *arguments], cwd=folder, check=True)
    with (folder / name).open("a", encoding="utf-8") as file:
        file.write(f"\n\n{SLIP}")


def time_interfaces(models: str, chinese: str, english: str) -> Iterator[tuple[str, float]]:
    with scratch() as folder:
        _write_files(folder, chinese, english)
        yield "Markdown", time_check(folder, "--models", models, "zh.md")
        _commit_and_edit(folder, "zh.md")
        for name, *arguments in (
            ("--since, after that run and one edit", "--since", "HEAD", "zh.md"),
            ("English", "--no-cache", "en.md"),
            ("thorough", "--no-cache", "--profile", "thorough", "zh.md"),
            ("Word", "--no-cache", "zh.docx"),
            ("notebook", "--no-cache", "zh.ipynb"),
        ):
            yield name, time_check(folder, "--models", models, *arguments)
        yield "web server", _time_web(folder, models, chinese)
