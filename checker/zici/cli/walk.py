"""Find the files to check in a folder."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from zici.prose import syntax_of
from zici.settings import Exclusion

STANDARD_INPUT = "-"
#: Other people's files. Hidden folders are skipped too.
SKIPPED_FOLDERS = {"node_modules", "site-packages"}


def _ignore_file(folder: Path, name: str = ".gitignore") -> list[Exclusion]:
    with suppress(OSError):
        lines = (folder / name).read_text(encoding="utf-8-sig", errors="replace").splitlines()
        return [Exclusion(tuple(filter(Exclusion.valid, lines)), folder)]
    return []


def _inherited(folder: Path) -> list[Exclusion]:
    """The patterns from above a folder in its repository, outermost first."""
    chain = [folder, *folder.parents]
    top = next((n for n, parent in enumerate(chain) if os.path.exists(parent / ".git")), 0)
    above = [rule for parent in reversed(chain[1 : top + 1]) for rule in _ignore_file(parent)]
    rules = _ignore_file(chain[top], ".git/info/exclude") + above
    # A folder that was asked for by name is checked, even if git ignores it.
    return [] if _ignored(folder, True, rules) else rules


def _ignored(path: Path, is_folder: bool, rules: list[Exclusion]) -> bool:
    verdicts = (rule.verdict(path, is_folder) for rule in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def expand(path: str, failed: Callable[[OSError], None]) -> Iterator[str]:
    """The path itself or, for a folder, the files below it in order that git does not ignore."""
    if path == STANDARD_INPUT or not os.path.isdir(path):
        yield path
        return
    handed_down = {path: _inherited(Path(path).resolve())}
    for folder, folders, names in os.walk(path, onerror=failed):
        real = Path(folder).resolve()
        rules = handed_down.pop(folder) + _ignore_file(real)
        folders[:] = [
            name
            for name in sorted(folders)
            if name[0] != "." and name not in SKIPPED_FOLDERS
            if not _ignored(real / name, True, rules)
        ]
        handed_down |= {os.path.join(folder, name): rules for name in folders}
        for name in sorted(names):
            if name[0] != "." and syntax_of(Path(name)) and not _ignored(real / name, False, rules):
                file = str(Path(folder, name))
                # A pipe would never end. A file that cannot be examined is reported when read.
                if os.path.isfile(file) or not os.path.exists(file):
                    yield file
