"""One settings type for the editor, the command line and the API."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from zici.findings import Context
from zici.prose import syntax_of
from zici.settings.keys import parse
from zici.settings.patterns import Patterns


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

    def excludes(self, path: Path) -> bool:
        """Whether a file, by its absolute path, is not to be checked."""
        return any(patterns.match(path) for patterns in self.exclude)

    def syntax_of(self, path: Path | None, language: str = "") -> str | None:
        """A file's format: by `syntaxes`, else by its name, else by an editor's `language`."""
        for pattern, syntax in reversed(self.syntaxes):
            if path and pattern.match(path):
                return syntax
        return syntax_of(path, language)

    def updated(self, values: object, source: object, folder: Path | None = None) -> Settings:
        """These settings under `values`, as a user gives them. See `keys.parse`."""
        return self.under(parse(values, source, folder))

    def under(self, parsed: Mapping[str, Any]) -> Settings:
        """These settings under those of a later source. Lists and tables add up."""
        changes = dict(parsed)
        for key, value in parsed.items():
            old = getattr(self, key)
            if old and isinstance(old, frozenset | dict):
                changes[key] = old | value
            elif isinstance(old, tuple):
                changes[key] = old + value
        return replace(self, **changes)
