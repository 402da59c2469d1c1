"""Find and read the personal and the project's settings files."""

import os
import re
import time
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from zici.errors import SettingsError
from zici.messages import Message, about, system_error
from zici.settings import Settings
from zici.settings.folders import config_folder
from zici.settings.keys import TABLES, parse
from zici.settings.toml_errors import explained

OWN_NAME, SHARED_NAME = "zici.toml", "pyproject.toml"
#: As people also save it: hidden, in another case, or with the suffix that Notepad adds.
OWN_NAMES = re.compile(r"\.?zici\.toml(\.txt)?", re.IGNORECASE)
#: A folder that changed more lately than this may change again under the same time stamp.
_SETTLED_SECONDS = 3


def located(path: str | os.PathLike[str]) -> Path:
    """An absolute path with its folder resolved. A link to a file belongs where the link is."""
    absolute = Path(path).absolute()
    return absolute.parent.resolve() / absolute.name


@lru_cache(256)
def _listed(folder: Path, version: float) -> list[Path]:
    return [folder / name for name in sorted(filter(OWN_NAMES.fullmatch, os.listdir(folder)))]


def _own_files(folder: Path) -> list[Path]:
    """Settings are looked up at every edit, so a folder is listed again only when it changes."""
    try:
        changed, now = folder.stat().st_mtime, time.time()
        found = _listed(folder, changed if abs(now - changed) > _SETTLED_SECONDS else now)
    except OSError:
        found = []
    return found or [folder / OWN_NAME]


def _own_file(folder: Path) -> Path:
    first, *others = _own_files(folder)
    if others:
        twice = Message(
            "{other} is beside it; keep the settings in one of them",
            "旁边还有 {other}；请把设置合并到一个文件里",
            other=others[0].name,
        )
        raise SettingsError(about(first, twice))
    return first


def personal_file() -> Path:
    return _own_file(config_folder())


def candidate_files(folder: Path | None) -> Iterator[Path]:
    """Each file that a folder's settings could come from. Most do not exist."""
    yield from _own_files(config_folder())
    for parent in (folder, *folder.parents) if folder else ():
        yield from (*_own_files(parent), parent / SHARED_NAME)


def _zici_table(path: Path, document: dict[str, Any]) -> Any:
    """That of a pyproject.toml, or None if it has none."""
    for outer, table in document.items():
        headers = [outer]
        if outer.lower() in ("tool", "tools") and isinstance(table, dict):
            headers = [f"{outer}.{inner}" for inner in table]
        for header in headers:
            if header.lower().rpartition(".")[2] == "zici" and header != "tool.zici":
                misnamed = Message(
                    "rename [{header}] to [tool.zici]", "请把 [{header}] 改为 [tool.zici]"
                )
                raise SettingsError(about(path, misnamed.filled(header=header)))
    tools = document.get("tool")
    own = tools.get("zici") if isinstance(tools, dict) else None
    stray = [key for key in TABLES if key in document]
    if own is not None and stray:
        misplaced = Message(
            "rename [{key}] to [tool.zici.{key}]", "请把 [{key}] 改为 [tool.zici.{key}]"
        )
        raise SettingsError(about(path, misplaced.filled(key=stray[0])))
    return own


@lru_cache(16)
def parse_file(path: Path, data: bytes, personal: bool = False) -> dict[str, Any] | None:
    """The settings in a file's content, or None if it is not about zici."""
    shared = path.name == SHARED_NAME
    # A pyproject.toml that is not about zici may be as broken as it likes.
    if shared and b"zici" not in data.lower():
        return None
    try:
        text = data.decode("utf-8-sig")
        document = tomllib.loads(text)
    except UnicodeError as error:
        advice = Message("save this file as UTF-8", "请把这个文件保存为 UTF-8")
        raise SettingsError(about(path, advice)) from error
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(about(path, explained(error, text))) from error
    if not shared:
        return parse(document, path, None if personal else path.parent)
    table = _zici_table(path, document)
    return None if table is None else parse(table, f"{path}, [tool.zici]", path.parent)


def _read(path: Path, personal: bool = False) -> dict[str, Any] | None:
    try:
        return parse_file(path, path.read_bytes(), personal) if os.path.isfile(path) else None
    except OSError as error:
        raise SettingsError(about(path, system_error(error))) from error


def project_file(folder: Path) -> Path | None:
    """The nearest zici.toml, or pyproject.toml with [tool.zici], at or above the folder."""
    for parent in (folder, *folder.parents):
        for path in (_own_file(parent), parent / SHARED_NAME):
            if _read(path) is not None:
                return path
    return None


def with_file(settings: Settings, path: Path | None) -> Settings:
    parsed = _read(path, personal=path.parent == config_folder()) if path else None
    return settings.under(parsed or {})


def project_settings(file: Path | None) -> Settings:
    """The personal settings, under those of a project's file."""
    return with_file(with_file(Settings(), personal_file()), file)


def folder_settings(folder: Path) -> Settings:
    return project_settings(project_file(folder.resolve()))
