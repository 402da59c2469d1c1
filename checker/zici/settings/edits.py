"""Change a settings file for the user, and undo that. A change that would damage it is refused."""

import tomllib
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from zici.documents.saving import save
from zici.errors import SettingsError, ZiciError, cause_of
from zici.findings import Context
from zici.messages import Message, about
from zici.settings.files import SHARED_NAME, parse_file
from zici.settings.folders import cache_folder
from zici.settings.toml_text import KeyPath, TomlText

LOCK_SECONDS = 10

#: A change is made twice, so that each checks the other. It changes zici's table of values, and
#: gives the changed text, or None if there is nothing to do. The keys lead to that table.
Change = Callable[[dict[str, Any], TomlText, KeyPath], bytes | None]


@dataclass(frozen=True)
class Saved:
    """A change that was made, with what is needed to undo it."""

    path: Path
    before: bytes | None
    after: bytes | None
    inverse: Change

    def undo(self) -> None:
        """Restore the file exactly or, if it has changed since, take out just this change."""
        if self.before == self.after:
            return
        with _locked(self.path) as data:
            if data != self.after:
                _apply(self.path, data, self.inverse)
            elif self.before is None:
                self.path.unlink()
            else:
                save(self.path, self.before, data)


@contextmanager
def _locked(path: Path) -> Iterator[bytes | None]:
    """The file's content, while other editors wait. The lock leaves no litter beside it."""
    lock = cache_folder() / "locks" / f"{zlib.crc32(bytes(path.resolve())):08x}.lock"
    try:
        for folder in (lock.parent, path.parent):
            folder.mkdir(parents=True, exist_ok=True)
        with FileLock(lock, LOCK_SECONDS):
            yield path.read_bytes() if path.exists() else None
    except SettingsError:
        raise
    except Timeout as error:
        busy = Message("another program is changing this file", "另一个程序正在修改这个文件")
        raise SettingsError(about(path, busy)) from error
    except (OSError, ZiciError) as error:
        failed = Message("could not be saved: {cause}", "无法保存：{cause}", cause=cause_of(error))
        raise SettingsError(about(path, failed)) from error


def _values(data: bytes) -> dict[str, Any]:
    return tomllib.loads(data.decode("utf-8-sig"), parse_float=str)  # nan must equal nan


def _without_empties(values: dict[str, Any]) -> dict[str, Any]:
    """A table or list that loses its last entry may go or stay, depending on how it is written."""
    inner = {k: _without_empties(v) if isinstance(v, dict) else v for k, v in values.items()}
    return {key: value for key, value in inner.items() if value not in ({}, [])}


def _apply(path: Path, data: bytes | None, change: Change) -> bytes | None:
    """Save the changed file if it parses to the old values with the change, and return it."""
    old = data or b""
    parse_file(path, old)  # a file with a mistake is reported, and left as it is
    keys = ("tool", "zici") if path.name == SHARED_NAME else ()
    table = expected = _values(old)
    for key in keys:
        table = table.setdefault(key, {})
    mark = BOM_UTF8 if old.startswith(BOM_UTF8) else b""
    try:
        if (new := change(table, TomlText(old.removeprefix(mark)), keys)) is None:
            return data
        if _without_empties(_values(new)) != _without_empties(expected):
            raise ValueError("the change touched other values")
    except (ValueError, LookupError, StopIteration) as error:
        raise ZiciError(
            Message(
                "zici cannot change this layout safely; please edit the file yourself",
                "zici 无法安全地修改这种写法，请手动编辑",
            )
        ) from error
    save(path, mark + new, data)
    return mark + new


def _add_item(path: Path, key: str, item: object) -> Saved:
    def add(table: dict[str, Any], text: TomlText, keys: KeyPath) -> bytes | None:
        if item in table.setdefault(key, []):
            return None
        table[key].append(item)
        return text.with_item((*keys, key), item)

    def remove(table: dict[str, Any], text: TomlText, keys: KeyPath) -> bytes | None:
        if item not in table.get(key, ()):
            return None
        table[key].remove(item)
        return text.without_item((*keys, key), item)

    with _locked(path) as data:
        return Saved(path, data, _apply(path, data, add), remove)


def add_word(path: Path, word: str) -> Saved:
    return _add_item(path, "words", word)


def ignore_finding(path: Path, context: Context) -> Saved:
    item = {"before": context.before, "text": context.text, "after": context.after}
    return _add_item(path, "ignore", item)


def switch_off(path: Path, rule: str) -> Saved:
    was_listed = False

    def set_off(table: dict[str, Any], text: TomlText, keys: KeyPath) -> bytes:
        nonlocal was_listed
        if not isinstance(rules := table.setdefault("rules", {}), dict):
            advice = "delete the line `rules = []`, since rules must be a table"
            raise ZiciError(Message(advice, "rules 必须是表，请删除 `rules = []` 这一行"))
        was_listed = rule in rules
        rules[rule] = False
        return text.with_value((*keys, "rules", rule), False)

    def set_back(table: dict[str, Any], text: TomlText, keys: KeyPath) -> bytes | None:
        if rule not in table.get("rules", ()):
            return None
        if was_listed:
            table["rules"][rule] = True
            return text.with_value((*keys, "rules", rule), True)
        del table["rules"][rule]
        return text.without_value((*keys, "rules", rule))

    with _locked(path) as data:
        return Saved(path, data, _apply(path, data, set_off), set_back)
