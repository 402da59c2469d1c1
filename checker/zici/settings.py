"""One settings type for the editor, the command line and the API."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from zici.errors import SettingsError

PROFILES = ("default", "thorough", "paper1", "paper2")
MODELS = ("auto", "bundled", "full")
RULES = ("zh-selection", "zh-de", "en-adjective-noun")
FILE_NAMES = ("zici.toml", "pyproject.toml")
#: How many times lower the odds needed for a finding are at sensitivity 1, and higher at 0.
SENSITIVITY_RANGE = 9


class Reach(NamedTuple):
    """The settings that decide what the models report on a sentence."""

    profile: str = "default"
    sensitivity: float = 0.5

    def threshold(self, default: float, thorough: float) -> float:
        """The least confidence to show, given a language's own for the two profiles."""
        own = thorough if self.profile == "thorough" else default
        odds: float = own / (1 - own) * SENSITIVITY_RANGE ** (1 - 2 * self.sensitivity)
        return odds / (1 + odds)


def _one_of(choices: tuple[str, ...]) -> tuple[Callable[[Any], bool], str]:
    return choices.__contains__, f"one of {', '.join(choices)}"


def _strings(value: object) -> bool:
    return isinstance(value, list | tuple | set | frozenset) and all(
        isinstance(item, str) for item in value
    )


def _switches(value: object) -> bool:
    return isinstance(value, Mapping) and all(
        rule in RULES and isinstance(on, bool) for rule, on in value.items()
    )


#: For each key, the test of its value, and what the test wants.
_KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "profile": _one_of(PROFILES),
    "models": _one_of(MODELS),
    "sensitivity": (lambda v: type(v) in (int, float) and 0 <= v <= 1, "a number from 0 to 1"),
    "rules": (_switches, f"a table that sets {', '.join(RULES)} to true or false"),
    "words": (_strings, 'a list of strings, such as ["字词"]'),
}


@dataclass(frozen=True)
class Settings:
    profile: str = "default"
    models: str = "auto"
    sensitivity: float = 0.5
    rules: dict[str, bool] = field(default_factory=dict)
    #: No finding changes a character of one of these.
    words: frozenset[str] = frozenset()

    @property
    def reach(self) -> Reach:
        return Reach(self.profile, self.sensitivity)

    def updated(self, values: object, source: str) -> "Settings":
        """These settings under those in `values`. Lists and tables add up.

        `source` is for messages.
        """
        if not isinstance(values, Mapping):
            raise SettingsError(f"{source}: the settings must be a table of keys and values")
        changes = {}
        for key, value in values.items():
            if key not in _KEYS:
                raise SettingsError(
                    f"{source}: unknown key {key!r}; the keys are {', '.join(_KEYS)}"
                )
            valid, wanted = _KEYS[key]
            if not valid(value):
                raise SettingsError(f"{source}: {key} must be {wanted}, not {value!r:.60}")
            old = getattr(self, key)
            changes[key] = old | type(old)(value) if isinstance(old, frozenset | dict) else value
        return replace(self, **changes)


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
