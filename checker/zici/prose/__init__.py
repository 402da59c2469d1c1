"""Which parts of a file are prose. Each format masks its markup, and keeps every offset."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from zici.errors import SettingsError
from zici.prose.blocks import Memory
from zici.prose.directives import MARKS, obey
from zici.prose.marks import UNREAD


class Syntax(NamedTuple):
    #: The module here whose `mask` reads it. Parsers are imported only when they are needed.
    module: str
    #: Suffixes and whole file names, and editors' names for the language other than zici's.
    names: str
    #: For source code, tree-sitter's package and the function in it.
    grammar: tuple[str, ...] = ()


SYNTAXES = {
    "text": Syntax("plain", ".txt .text"),
    "markdown": Syntax("markdown", ".md .markdown"),
    "latex": Syntax("latex", ".tex .ltx tex plaintex"),
    "rst": Syntax("rst", ".rst restructuredtext"),
    "html": Syntax("html", ".html .htm .xhtml"),
    "gitcommit": Syntax("commit", "commit_editmsg merge_msg tag_editmsg git-commit"),
    "python": Syntax("code", ".py .pyi", ("python",)),
    "javascript": Syntax("code", ".js .mjs .cjs .jsx javascriptreact", ("javascript",)),
    "typescript": Syntax("code", ".ts .mts .cts", ("typescript", "language_typescript")),
    "tsx": Syntax("code", ".tsx typescriptreact", ("typescript", "language_tsx")),
    "cpp": Syntax("code", ".c .h .cc .cpp .cxx .hh .hpp c", ("cpp",)),
    "csharp": Syntax("code", ".cs cs", ("c_sharp",)),
    "java": Syntax("code", ".java", ("java",)),
    "kotlin": Syntax("code", ".kt .kts", ("kotlin",)),
    "swift": Syntax("code", ".swift", ("swift",)),
    "go": Syntax("code", ".go", ("go",)),
    "rust": Syntax("code", ".rs", ("rust",)),
    "ruby": Syntax("code", ".rb", ("ruby",)),
    "php": Syntax("code", ".php", ("php", "language_php")),
    "lua": Syntax("code", ".lua", ("lua",)),
    "shell": Syntax("code", ".sh .bash sh bash shellscript", ("bash",)),
}
_BY_NAME = {name: key for key, syntax in SYNTAXES.items() for name in (key, *syntax.names.split())}
_BOM = "\ufeff"
_LONE_RETURN = re.compile("\r(?!\n)")


def syntax_of(path: PurePath | None, language: str = "") -> str | None:
    """The syntax that a file's name gives or, failing that, an editor's name for its language."""
    name = path.name.lower() if path and path.name.lower().endswith("msg") else ""
    found = (_BY_NAME.get(key) for key in (path.suffix.lower() if path else "", name, language))
    return next(filter(None, found), None)


def mask(text: str, syntax: str, memory: Memory | None = None) -> str:
    """The text with each character that is not prose replaced by one from `marks`."""
    if syntax not in SYNTAXES:
        raise SettingsError(f"syntax must be one of {', '.join(SYNTAXES)}, not {syntax!r}")
    module, _, grammar = SYNTAXES[syntax]
    source = text.removeprefix(_BOM)
    source = _LONE_RETURN.sub("\n", source) if "\r" in source else source
    for mark in (*MARKS.values(), UNREAD):
        source = source.replace(mark, "\ufffd")
    masked = import_module(f"{__name__}.{module}").mask(source, memory or Memory(), *grammar)
    return obey(masked, source).rjust(len(text))


def edit_writer(syntax: str) -> Callable[[str, int, str, str], str | None]:
    """A format's way to put new text for old: (source, offset, old, new) to what to write there.

    That is None if the change would break the document.
    """
    module = import_module(f"{__name__}.{SYNTAXES[syntax].module}")
    return getattr(module, "write", lambda source, at, old, new: new)
