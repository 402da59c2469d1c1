"""Change a settings file for the user, keeping its comments and layout."""

import zlib
from codecs import BOM_UTF8
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomlkit
from filelock import FileLock, Timeout

from zici.documents.saving import replacing
from zici.errors import SettingsError
from zici.findings import Context
from zici.inference.encoders.cache import cache_folder
from zici.settings import Settings
from zici.settings.files import SHARED_NAME, with_file

LOCK_SECONDS = 10


def _edit(path: Path, change: Callable[[Any], None]) -> None:
    """The lock makes editors take turns. It is in the cache, to leave no litter in the project."""
    lock = cache_folder() / "locks" / f"{zlib.crc32(bytes(path.resolve())):08x}.lock"
    try:
        for folder in (lock.parent, path.parent):
            folder.mkdir(parents=True, exist_ok=True)
        with FileLock(lock, LOCK_SECONDS):
            with_file(Settings(), path)  # a file with a mistake is reported, and left as it is
            data = path.read_bytes() if path.exists() else b""
            document: Any = tomlkit.parse(data.decode("utf-8-sig").replace("\r\n", "\n"))
            change(document["tool"]["zici"] if path.name == SHARED_NAME else document)
            text = tomlkit.dumps(document).replace("\n", "\r\n" if b"\r\n" in data else "\n")
            with replacing(path) as file:
                file.write(BOM_UTF8 * data.startswith(BOM_UTF8) + text.encode())
    except Timeout as error:
        raise SettingsError(f"{path}: another program is changing this file") from error
    except OSError as error:
        raise SettingsError(f"{path}: could not be saved: {error.strerror}") from error


def _append(path: Path, key: str, item: object) -> None:
    def change(table: Any) -> None:
        if key not in table:
            table[key] = tomlkit.array().multiline(True)
        if item not in table[key]:
            table[key].append(item)

    _edit(path, change)


def add_word(path: Path, word: str) -> None:
    _append(path, "words", word)


def ignore_finding(path: Path, context: Context) -> None:
    _append(path, "ignore", {key: getattr(context, key) for key in ("before", "text", "after")})


def switch_off(path: Path, rule: str) -> None:
    def change(table: Any) -> None:
        if "rules" not in table:
            table["rules"] = tomlkit.inline_table()
        table["rules"][rule] = False

    _edit(path, change)
