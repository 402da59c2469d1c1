"""Find and read the files to check."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path

from zici.checker import SIZE_LIMIT, TOO_LARGE
from zici.errors import ZiciError
from zici.prose import SUFFIXES

STANDARD_INPUT = "-"
#: Other people's files. Hidden folders are skipped too.
SKIPPED_FOLDERS = {"node_modules", "site-packages"}
_MOST_BYTES = 4 * SIZE_LIMIT


def expand(path: str, failed: Callable[[OSError], None]) -> Iterator[str]:
    """The path itself or, for a folder, the prose files below it in order."""
    if path == STANDARD_INPUT or not os.path.isdir(path):
        yield path
        return
    for folder, folders, names in os.walk(path, onerror=failed):
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in SKIPPED_FOLDERS)
        for name in sorted(names):
            if name[0] != "." and Path(name).suffix.lower() in SUFFIXES:
                file = str(Path(folder, name))
                # A pipe would never end. A file that cannot be examined is reported when read.
                if os.path.isfile(file) or not os.path.exists(file):
                    yield file


def read_text(path: str, encoding: str) -> str:
    """The decoded file, without a byte order mark and with its line ends unchanged."""
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else open(path, "rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise ZiciError(TOO_LARGE)
    advice = "name its encoding with --encoding, such as gb18030, big5 or utf-16"
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise ZiciError(f"not valid {encoding}; {advice}") from error
    if "\0" in text:
        raise ZiciError(f"holds NUL characters, so it is binary or not {encoding}; {advice}")
    return text
