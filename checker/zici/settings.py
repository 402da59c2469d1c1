"""One settings type for the editor, the command line and the API."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from zici.errors import SettingsError

PROFILES = ("default", "thorough", "paper1", "paper2")
FILE_NAMES = ("zici.toml", "pyproject.toml")


@dataclass(frozen=True)
class Settings:
    profile: str = "default"
    #: No finding changes a character of one of these.
    words: frozenset[str] = frozenset()

    def updated(self, values: object, source: str) -> "Settings":
        """These settings under those in `values`. Words add up. `source` is for messages."""
        if not isinstance(values, Mapping):
            raise SettingsError(f"{source}: the settings must be a table of keys and values")
        for key in values.keys() - {"profile", "words"}:
            raise SettingsError(f"{source}: unknown key {key!r}; the keys are profile and words")
        profile, words = values.get("profile", self.profile), values.get("words", ())
        if profile not in PROFILES:
            choices = ", ".join(PROFILES)
            raise SettingsError(f"{source}: profile must be one of {choices}, not {profile!r}")
        if not isinstance(words, list | tuple | set | frozenset) or not all(
            isinstance(word, str) for word in words
        ):
            raise SettingsError(f'{source}: words must be a list of strings, such as ["字词"]')
        return Settings(profile, self.words.union(words))


def project_settings(folder: Path) -> Settings:
    """From the nearest zici.toml, or pyproject.toml with [tool.zici], at or above the folder."""
    for path in (parent / name for parent in (folder, *folder.parents) for name in FILE_NAMES):
        try:
            if not path.is_file():
                continue
            text = path.read_text(encoding="utf-8-sig")
            # A pyproject.toml that is not about zici may be as broken as it likes.
            values = tomllib.loads(text) if "zici" in path.name or "zici" in text else {}
        except UnicodeError as error:
            raise SettingsError(f"{path}: save this file as UTF-8") from error
        except (OSError, tomllib.TOMLDecodeError) as error:
            raise SettingsError(f"{path}: {error}") from error
        if path.name == "zici.toml":
            return Settings().updated(values, str(path))
        if isinstance(tools := values.get("tool"), dict) and "zici" in tools:
            return Settings().updated(tools["zici"], f"{path}, [tool.zici]")
    return Settings()
