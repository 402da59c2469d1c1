"""Find the files that a path on the command line stands for."""

import glob
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath

from zici.cli.git import Kept, kept_files
from zici.messages import Message, about, system_error
from zici.settings.patterns import compiled, valid_pattern

STANDARD_INPUT = "-"
#: Other people's files. Unless git tracks them, they are skipped, as hidden files are.
SKIPPED_FOLDERS = {"node_modules", "site-packages"}

Failed = Callable[[Message], None]


class _IgnoreFile:
    """A .gitignore, for where git cannot be asked."""

    def __init__(self, folder: Path, name: str = ".gitignore") -> None:
        lines: list[str] = []
        with suppress(OSError):
            lines = (folder / name).read_text(encoding="utf-8-sig", errors="replace").splitlines()
        self._folder, self._rules = folder, []
        for line in filter(valid_pattern, reversed(lines)):
            name_pattern = re.sub(r"/\*\*$", "/**/*", line.rstrip().removesuffix("/"))
            for pattern in (
                compiled((name_pattern,)).patterns if valid_pattern(name_pattern) else ()
            ):
                if pattern.include is not None:
                    self._rules.append((pattern, line.rstrip().endswith("/")))

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """That of the last pattern that fits the path itself, and not just a folder above it."""
        inside = path.relative_to(self._folder).as_posix() if self._rules else ""
        for pattern, folders_only in self._rules:
            found = (is_folder or not folders_only) and pattern.match_file(inside)
            if found and not found.match[0].endswith("/"):
                return bool(pattern.include)
        return None


def _ignored(path: Path, is_folder: bool, files: list[_IgnoreFile]) -> bool:
    verdicts = (file.verdict(path, is_folder) for file in reversed(files))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _inherited(folder: Path) -> list[_IgnoreFile]:
    """The patterns from above a folder in its repository, outermost first."""
    chain = [folder, *folder.parents]
    top = next((n for n, parent in enumerate(chain) if os.path.exists(parent / ".git")), 0)
    above = [_IgnoreFile(parent) for parent in reversed(chain[1 : top + 1])]
    files = [_IgnoreFile(chain[top], ".git/info/exclude"), *above]
    # A folder that was asked for by name is checked, even if git ignores it.
    for depth, parent in enumerate(reversed(chain[:top]), 2):
        if _ignored(parent, True, files[:depth]):
            return []
    return files


def _skipped(name: str) -> bool:
    return name.startswith(".") or name in SKIPPED_FOLDERS


def _walked(top: str, failed: Failed) -> Iterator[str]:
    handed_down = {top: _inherited(Path(top).resolve())}
    for folder, folders, names in os.walk(
        top, onerror=lambda error: failed(about(error.filename, system_error(error)))
    ):
        real = Path(folder).resolve()
        files = [*handed_down.pop(folder), _IgnoreFile(real)]
        folders[:] = [
            n for n in sorted(folders) if not _skipped(n) and not _ignored(real / n, True, files)
        ]
        handed_down |= {os.path.join(folder, name): files for name in folders}
        links = [name for name in folders if os.path.islink(real / name)]
        for name in sorted(names + links):
            if not _skipped(name) and not _ignored(real / name, False, files):
                yield str(Path(folder, name))


def _listed(top: str, kept: Kept, failed: Failed) -> Iterator[str]:
    for warning in kept.warnings:
        failed(about(top, Message("git: {warning}", "git：{warning}", warning=warning)))
    new = [name for name in kept.new if not any(map(_skipped, PurePath(name).parts))]
    names = map(PurePath, {*kept.tracked, *new})
    for name in sorted(names, key=lambda name: (name.parent.parts, name.name)):
        path = str(Path(top, name))
        if os.path.isdir(path) and not os.path.islink(path):
            yield from files_in(path, failed) if name.parts else _walked(top, failed)
        elif os.path.lexists(path):  # git still lists a file that was deleted
            yield path


def files_in(folder: str, failed: Failed) -> Iterator[str]:
    """Those that git keeps, in order: a folder's own files, and then its folders."""
    kept = kept_files(folder)
    return _listed(folder, kept, failed) if kept else _walked(folder, failed)


def matches(name: str) -> list[str]:
    """The paths that fit a pattern such as *.md, which Windows' shells pass on as it is."""
    if os.path.lexists(name) or not glob.has_magic(name):
        return [name]
    return sorted(glob.glob(name, recursive=True)) or [name]
