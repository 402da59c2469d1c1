"""Find and read the personal and the project's settings files."""

import os
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from zici.errors import SettingsError
from zici.settings import Settings

OWN_NAME, SHARED_NAME = FILE_NAMES = ("zici.toml", "pyproject.toml")
#: Settings are looked up at every edit, and a word list can be long.
_parse = lru_cache(16)(tomllib.loads)


def personal_file() -> Path:
    folder = os.environ.get("ZICI_CONFIG_DIR") or user_config_path("zici", False, roaming=True)
    return Path(folder, OWN_NAME)


def candidate_files(folder: Path) -> Iterator[Path]:
    return (parent / name for parent in (folder, *folder.parents) for name in FILE_NAMES)


def read_values(path: Path) -> Any:
    """zici's table in a file, or None if the file is absent or not about zici."""
    own = path.name != SHARED_NAME
    try:
        data = path.read_bytes() if os.path.isfile(path) else None
        # A pyproject.toml that is not about zici may be as broken as it likes.
        if data is None or not (own or b"zici" in data):
            return None
        values = _parse(data.decode("utf-8-sig"))
    except UnicodeError as error:
        raise SettingsError(f"{path}: save this file as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(
            f"{path}: {error}. Chinese needs straight quotes, also as a key"
        ) from error
    except OSError as error:
        raise SettingsError(f"{path}: {error}") from error
    tools = values.get("tool")
    return values if own else tools.get("zici") if isinstance(tools, dict) else None


def project_file(folder: Path) -> Path | None:
    """The nearest zici.toml, or pyproject.toml with [tool.zici], at or above the folder."""
    return next((path for path in candidate_files(folder) if read_values(path) is not None), None)


def with_file(settings: Settings, path: Path | None) -> Settings:
    if not path or (values := read_values(path)) is None:
        return settings
    source = f"{path}, [tool.zici]" if path.name == SHARED_NAME else str(path)
    return settings.updated(values, source, None if path == personal_file() else path.parent)


def folder_settings(folder: Path) -> Settings:
    """The personal settings, under those of the project that holds the folder."""
    return with_file(with_file(Settings(), personal_file()), project_file(folder.resolve()))
