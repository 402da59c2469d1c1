"""Patterns of paths, written as in .gitignore."""

import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@lru_cache(1024)
def compiled(lines: tuple[str, ...]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)


def valid_pattern(line: object) -> bool:
    try:
        return isinstance(line, str) and compiled((line,)) is not None
    except ValueError, re.error:
        return False


class Patterns(NamedTuple):
    lines: tuple[str, ...]
    #: Where they start from. None is any folder.
    folder: Path | None

    def match(self, path: Path) -> bool:
        """Whether the last pattern that fits an absolute path, or a folder above it, takes it."""
        folder = self.folder or Path(path.anchor)
        if not self.lines or not path.is_relative_to(folder):
            return False
        return compiled(self.lines).match_file(path.relative_to(folder).as_posix())
