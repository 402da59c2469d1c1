"""One settings type for the editor, the command line and the API."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from zici.errors import SettingsError
from zici.findings import Context

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

PROFILES = ("default", "thorough", "cged", "paper1", "paper2")
MODELS = ("auto", "bundled", "full")
#: Their findings are about good words, so a fix can change the meaning and is only a proposal.
GRAMMAR_RULES = ("zh-wording", "zh-redundant", "zh-missing", "zh-order")
RULES = ("zh-selection", "zh-de", *GRAMMAR_RULES, "en-adjective-noun", "replacement")
SEVERITIES = ("error", "warning", "information", "hint")
LANGUAGES = ("en", "zh-CN", "zh-TW")
CONTEXT_SIZES = (1, 2, 3, 5, 10)
#: How many times lower the odds needed for a finding are at sensitivity 1, and higher at 0.
SENSITIVITY_RANGE = 9


class Thresholds(NamedTuple):
    """A value for each profile that has one."""

    default: float
    thorough: float
    cged: float


class Reach(NamedTuple):
    """The settings that decide what the models report on a sentence."""

    profile: str = "default"
    sensitivity: float = 0.5
    context_size: int = 2

    @property
    def published(self) -> bool:
        return self.profile.startswith("paper")

    def threshold(self, thresholds: Thresholds) -> float:
        """The profile's own, moved by the sensitivity."""
        own = getattr(thresholds, self.profile)
        odds: float = own / (1 - own) * SENSITIVITY_RANGE ** (1 - 2 * self.sensitivity)
        return odds / (1 + odds)


@lru_cache
def _patterns(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)


class Exclusion(NamedTuple):
    """Patterns as in .gitignore, and the folder that they start from. None is any folder."""

    lines: tuple[str, ...]
    folder: Path | None

    @staticmethod
    def valid(line: object) -> bool:
        try:
            return isinstance(line, str) and _patterns((line,)) is not None
        except (ValueError, re.error):
            return False

    def verdict(self, path: Path, is_folder: bool = False) -> bool | None:
        """Whether the patterns exclude an absolute path, or None if they say nothing of it."""
        folder = self.folder or Path(path.anchor)
        if not self.lines or not path.is_relative_to(folder):
            return None
        inside = path.relative_to(folder).as_posix() + "/" * is_folder
        return _patterns(self.lines).check_file(inside).include


def _one_of(choices: tuple[str, ...]) -> tuple[Callable[[Any], bool], str]:
    return choices.__contains__, f"one of {', '.join(choices)}"


def _list(value: object, valid: Callable[[Any], bool] = lambda item: isinstance(item, str)) -> bool:
    return isinstance(value, list | tuple | set | frozenset) and all(map(valid, value))


def _table(value: object, valid: Callable[[Any, Any], bool]) -> bool:
    return isinstance(value, Mapping) and all(valid(*item) for item in value.items())


def _valid_context(value: Any) -> bool:
    return (
        _table(value, lambda k, v: k in Context._fields and isinstance(v, str)) and "text" in value
    )


def _valid_replacement(old: object, new: object) -> bool:
    return isinstance(old, str) and isinstance(new, str) and bool(old.strip()) and new.isprintable()


#: For each key, the test of its value, and what the test wants.
KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "profile": _one_of(PROFILES),
    "models": _one_of(MODELS),
    "sensitivity": (lambda v: type(v) in (int, float) and 0 <= v <= 1, "a number from 0 to 1"),
    "rules": (
        lambda v: _table(v, lambda rule, on: rule in RULES and isinstance(on, bool)),
        f"a table that sets {', '.join(RULES)} to true or false",
    ),
    "words": (_list, 'a list of strings, such as ["字词"]'),
    "replacements": (
        lambda v: _table(v, _valid_replacement),
        'a table of strings, such as { "登陆账号" = "登录账号" }',
    ),
    "ignore": (
        lambda v: _list(v, _valid_context),
        'a list of tables, such as [{ before = "很", text = "高心", after = "。" }]',
    ),
    "exclude": (lambda v: _list(v, Exclusion.valid), 'a list of patterns, such as ["drafts/"]'),
    "context_size": (
        lambda v: type(v) is int and v in CONTEXT_SIZES,
        f"one of {', '.join(map(str, CONTEXT_SIZES))}",
    ),
    "severity": _one_of(SEVERITIES),
    "language": _one_of(LANGUAGES),
}


@dataclass(frozen=True)
class Settings:
    profile: str = "default"
    models: str = "auto"
    sensitivity: float = 0.5
    rules: dict[str, bool] = field(default_factory=dict)
    #: No finding changes a character of one of these.
    words: frozenset[str] = frozenset()
    replacements: dict[str, str] = field(default_factory=dict)
    ignore: frozenset[Context] = frozenset()
    exclude: frozenset[Exclusion] = frozenset()
    severity: str = "warning"
    language: str = "en"
    #: For the published English systems, the content words on each side of a pair.
    context_size: int = 2

    @property
    def reach(self) -> Reach:
        return Reach(self.profile, self.sensitivity, self.context_size)

    def excludes(self, path: Path) -> bool:
        """Whether a file, by its absolute path, is not to be checked."""
        return any(exclusion.verdict(path) for exclusion in self.exclude)

    def updated(self, values: object, source: str, folder: Path | None = None) -> "Settings":
        """These settings under those in `values`. Lists and tables add up.

        `source` is for messages, and `folder` is where patterns of paths start.
        """
        if not isinstance(values, Mapping):
            raise SettingsError(f"{source}: the settings must be a table of keys and values")
        changes: dict[str, Any] = {}
        for key, value in values.items():
            if key not in KEYS:
                raise SettingsError(
                    f"{source}: unknown key {key!r}; the keys are {', '.join(KEYS)}"
                )
            valid, wanted = KEYS[key]
            if value == [] and isinstance(getattr(self, key), dict):
                continue  # Lua has one empty table for both
            if not valid(value):
                raise SettingsError(f"{source}: {key} must be {wanted}, not {value!r:.60}")
            if key == "ignore":
                value = [Context(**context) for context in value]
            elif key == "exclude":
                value = [Exclusion(tuple(value), folder)]
            old = getattr(self, key)
            if isinstance(old, frozenset):
                value = old.union(value)
            changes[key] = {**old, **value} if isinstance(old, dict) else value
        return replace(self, **changes)
