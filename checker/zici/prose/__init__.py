"""Which parts of a file are prose. Each format masks its markup, and keeps every offset."""

import re
from collections.abc import Callable

from zici.errors import SettingsError
from zici.prose import markdown, plain

SYNTAXES: dict[str, Callable[[str], str]] = {"text": plain.mask, "markdown": markdown.mask}
SUFFIXES = {".txt": "text", ".text": "text", ".md": "markdown", ".markdown": "markdown"}
_BOM = "\ufeff"
_LONE_RETURN = re.compile("\r(?!\n)")


def mask(text: str, syntax: str) -> str:
    """The text with each character that is not prose replaced by one from `marks`."""
    if syntax not in SYNTAXES:
        raise SettingsError(f"syntax must be one of {', '.join(SYNTAXES)}, not {syntax!r}")
    return SYNTAXES[syntax](_LONE_RETURN.sub("\n", text.removeprefix(_BOM))).rjust(len(text))
