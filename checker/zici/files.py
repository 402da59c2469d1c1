"""Saved files: read one as text, check it with its own settings, and encode it again."""

import codecs
import os
from pathlib import Path
from typing import BinaryIO

from zici.engine.checker import SIZE_LIMIT, TOO_LARGE, Checker
from zici.errors import BinaryFileError, ZiciError
from zici.findings import Finding
from zici.prose import syntax_of
from zici.settings.files import folder_settings

_MOST_BYTES = 4 * SIZE_LIMIT
_BOM = "\ufeff"
_ADVICE = "name its encoding with --encoding, such as gb18030, big5, utf-16 or cp1252"


def read_bytes(file: BinaryIO) -> bytes:
    if len(data := file.read(_MOST_BYTES + 1)) > _MOST_BYTES:
        raise ZiciError(TOO_LARGE)
    return data


def decoded(data: bytes, encoding: str) -> str:
    """The text, without a byte order mark and with its line ends unchanged."""
    try:
        if "\0" not in (text := data.decode(encoding).removeprefix(_BOM)):
            return text
    except UnicodeError as error:
        if b"\0" not in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise ZiciError(f"not valid {encoding}; {_ADVICE}") from error
    raise BinaryFileError(f"binary, or not {encoding}; if it is text, {_ADVICE}")


def encoded_like(new: str, old: str, data: bytes, encoding: str) -> bytes:
    """Encode `new` in just the way that gives `data` for `old`, byte order and mark included."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    for exact in (f"{name}-le", f"{name}-be") if name in ("utf-16", "utf-32") else (name,):
        for mark in ("", _BOM):
            if (mark + old).encode(exact, "replace") == data:
                try:
                    return (mark + new).encode(exact)
                except UnicodeEncodeError as error:
                    raise ZiciError(f"{encoding} has no “{error.object[error.start]}”") from error
    raise ZiciError(f"saving it as {encoding} would change bytes other than the fixes")


def located(path: str | os.PathLike[str]) -> Path:
    """An absolute path with its folder resolved. A link to a file belongs where the link is."""
    absolute = Path(path).absolute()
    return absolute.parent.resolve() / absolute.name


def check_file(
    path: str | os.PathLike[str], *, encoding: str = "utf-8", **values: object
) -> list[Finding]:
    """The findings that `zici check` gives. Keyword arguments override the settings files."""
    file = located(path)
    settings = folder_settings(file.parent).updated(values, "check_file", Path.cwd())
    if settings.excludes(file):
        return []
    with file.open("rb") as opened:
        text = decoded(read_bytes(opened), encoding)
    return Checker(settings).check(text, syntax_of(file) or "text")
