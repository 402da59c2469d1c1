"""Check a saved file with its own settings."""

import os
from pathlib import Path

from zici.documents.encodings import decode, read_bytes
from zici.engine.checker import Checker
from zici.findings import Finding
from zici.settings.files import folder_settings, located


def check_file(
    path: str | os.PathLike[str], *, encoding: str | None = None, **values: object
) -> list[Finding]:
    """The findings that `zici check` gives. Keyword arguments override the settings files."""
    file = located(path)
    settings = folder_settings(file.parent).updated(values, "check_file", Path.cwd())
    if settings.excludes(file):
        return []
    with file.open("rb") as opened:
        text = decode(read_bytes(opened), encoding).text
    return Checker(settings).check(text, settings.syntax_of(file) or "text")
