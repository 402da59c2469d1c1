"""The baseline as it is saved: JSON, with one finding on each line."""

import json
from pathlib import Path
from typing import NamedTuple

from zici.documents.saving import save
from zici.errors import ZiciError, cause_of
from zici.messages import Message, about
from zici.reports.formats import one_line_json

#: Every later release must still read each version that was ever written.
VERSION = 1
_VERSION_KEY = "zici-baseline"

_DAMAGED = Message(
    "not a baseline of zici's, or a damaged one. Restore it, or delete it and run "
    "--update-baseline",
    "不是 zici 的基线文件，或者已经损坏。请恢复它，或删除后运行 --update-baseline",
)
_CONFLICT = Message(
    "it has a merge conflict. Take either side, and run --update-baseline",
    "其中有合并冲突。请任选一方的版本，再运行 --update-baseline",
)
_NEWER = Message(
    "this baseline has format {version}, and this zici reads up to {own}. Upgrade zici",
    "这个基线文件的格式版本是 {version}，而当前的 zici 最高支持 {own}。请升级 zici",
    own=VERSION,
)


class Entry(NamedTuple):
    """A known finding. It has no line number, so that moving its line changes nothing here."""

    #: From the baseline's folder, with / between its parts.
    path: str
    code: str
    before: str
    text: str
    after: str


def _entry(row: object) -> Entry:
    if not isinstance(row, dict):
        raise ZiciError(_DAMAGED)
    values = [row[name] for name in Entry._fields if isinstance(row.get(name), str)]
    if len(values) < len(Entry._fields):
        raise ZiciError(_DAMAGED)
    return Entry(*values)


def _entries(data: bytes) -> list[Entry]:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ZiciError(_CONFLICT if b"\n<<<<<<< " in b"\n" + data else _DAMAGED) from error
    version = document.get(_VERSION_KEY) if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise ZiciError(_NEWER.filled(version=version))
    if version != VERSION or not isinstance(document.get("findings"), list):
        raise ZiciError(_DAMAGED)
    return [_entry(row) for row in document["findings"]]


def parse_entries(path: Path, data: bytes) -> list[Entry]:
    try:
        return _entries(data)
    except ZiciError as error:
        raise ZiciError(about(path, error.message)) from error


def save_entries(path: Path, entries: list[Entry], old: bytes | None) -> None:
    rows = ",".join(f"\n    {one_line_json(entry._asdict())}" for entry in sorted(entries))
    text = f'{{\n  "{_VERSION_KEY}": {VERSION},\n  "findings": [{rows}\n  ]\n}}\n'
    if old and b"\r\n" in old:
        text = text.replace("\n", "\r\n")
    try:
        save(path, text.encode(), old)
    except (OSError, ZiciError) as error:
        raise ZiciError(about(path, cause_of(error))) from error
