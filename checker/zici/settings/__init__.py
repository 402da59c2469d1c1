"""One settings type for the editor, the command line and the API."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from zici.findings import Context
from zici.prose import syntax_of
from zici.settings.keys import parse
from zici.settings.patterns import Patterns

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
    exclude: frozenset[Patterns] = frozenset()
    severity: str = "warning"
    language: str = "en"
    #: For the published English systems, the content words on each side of a pair.
    context_size: int = 2
    syntaxes: tuple[tuple[Patterns, str], ...] = ()

    @property
    def reach(self) -> Reach:
        return Reach(self.profile, self.sensitivity, self.context_size)

    def excludes(self, path: Path) -> bool:
        """Whether a file, by its absolute path, is not to be checked."""
        return any(patterns.match(path) for patterns in self.exclude)

    def syntax_of(self, path: Path | None, language: str = "") -> str | None:
        """A file's format: by `syntaxes`, else by its name, else by an editor's `language`."""
        for pattern, syntax in reversed(self.syntaxes):
            if path and pattern.match(path):
                return syntax
        return syntax_of(path, language)

    def updated(self, values: object, source: object, folder: Path | None = None) -> "Settings":
        """These settings under `values`, as a user gives them. See `keys.parse`."""
        return self.under(parse(values, source, folder))

    def under(self, parsed: Mapping[str, Any]) -> "Settings":
        """These settings under those of a later source. Lists and tables add up."""
        changes = dict(parsed)
        for key, value in parsed.items():
            old = getattr(self, key)
            if old and isinstance(old, frozenset | dict):
                changes[key] = old | value
            elif isinstance(old, tuple):
                changes[key] = old + value
        return replace(self, **changes)
