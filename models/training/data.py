"""A data folder, whose files are found by the groups that a manifest names."""

import hashlib
import json
import lzma
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

DATA_MANIFEST = Path(__file__).parents[1] / "data.toml"

Row = dict[str, Any]


def read_lines(path: Path) -> Iterator[str]:
    opener = lzma.open if path.suffix == ".xz" else open
    with opener(path, "rt", encoding="utf-8-sig", newline="\n") as lines:
        for line in lines:
            yield line.rstrip("\n")


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in read_lines(path)]


def set_name(path: Path) -> str:
    return path.name.partition(".")[0]


class Data:
    def __init__(
        self, root: Path, manifest: Path = DATA_MANIFEST, wordnet: Path | None = None
    ) -> None:
        languages = tomllib.loads(manifest.read_text(encoding="utf-8"))
        self._root, self._wordnet = root, wordnet
        self._patterns: dict[str, list[str]] = {
            f"{language}.{name}": patterns
            for language, groups in languages.items()
            for name, patterns in groups.items()
        }
        self._digests: dict[str, str] = {}

    def _found(self, group: str) -> list[Path]:
        root, patterns = self._root, self._patterns[group]
        if group == "en.wordnet" and self._wordnet:
            root, patterns = self._wordnet, [Path(pattern).name for pattern in patterns]
        return sorted({path for pattern in patterns for path in root.glob(pattern)})

    def files(self, group: str) -> list[Path]:
        """Those of a group such as `zh.text`, in order of name."""
        if not (found := self._found(group)) and self._patterns[group]:
            raise FileNotFoundError(f"the data has no {group}: {', '.join(self._patterns[group])}")
        return found

    def lines(self, group: str) -> Iterator[str]:
        return (line for path in self.files(group) for line in read_lines(path))

    def rows(self, group: str) -> list[Row]:
        return [row for path in self.files(group) for row in read_rows(path)]

    def digest(self, group: str) -> str:
        if group not in self._digests:
            total = hashlib.sha256()
            for path in self._found(group):
                total.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
            self._digests[group] = total.hexdigest()[:16]
        return self._digests[group]
