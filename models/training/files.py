"""Read the compressed files of a data folder."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def read_lines(path: Path) -> Iterator[str]:
    with lzma.open(path, "rt", encoding="utf-8-sig", newline="\n") as lines:
        for line in lines:
            yield line.rstrip("\n")


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in read_lines(path)]
