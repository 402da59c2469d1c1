"""Flags that the command keeps between runs, for each sentence and for each whole text.

An entry's key is a hash of its text and of all else that its flags depend on. So no entry is ever
out of date, and the text itself is not stored.
"""

import hashlib
import json
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import opencc

import zici
from zici.cli.store import Store
from zici.engine.checker import Check, Checker
from zici.findings import Edit, Flag, Reason
from zici.inference.archives import digest
from zici.inference.models import ModelFiles
from zici.inference.runtime import VERSION
from zici.pipeline.document import Placed
from zici.settings import Settings

#: These settings apply before the text is masked, or after its flags are chosen.
_NO_BEARING = ("exclude", "syntaxes", "ignore", "language", "severity")


def _plain(value: object) -> object:
    """What JSON has no form for."""
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Flag):
        return vars(value)
    return value.item() if isinstance(value, np.generic) else str(value)


def _packed(value: object) -> bytes:
    text = json.dumps(value, default=_plain, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="surrogatepass")


def _hash(*values: object) -> bytes:
    return hashlib.sha256(_packed(values)).digest()[:16]


def _flag(fields: dict[str, Any]) -> Flag:
    parts: list[Any] = [tuple(p) if isinstance(p, list) else p for p in fields["reason"]]
    fields["reason"] = Reason(*parts)
    fields["fixes"] = tuple(tuple(Edit(*edit) for edit in fix) for fix in fields["fixes"])
    return Flag(**fields)


def _unpacked(data: bytes) -> Any:
    return json.loads(data.decode(errors="surrogatepass"), object_hook=_flag)


@cache
def _program(files: ModelFiles) -> str:
    """The code, its libraries and the models. A checkout's code changes within one version."""
    code = hashlib.sha256()
    for path in sorted(Path(zici.__file__).parent.rglob("*.py")):
        code.update(path.read_bytes())
    versions = zici.__version__, sys.version, np.__version__, opencc.__version__, VERSION
    models = {path.name: digest(path, manifest=True) for path in sorted(files.folder.glob("*.zip"))}
    return _hash(code.hexdigest(), versions, models).hex()


class SavedFlags:
    """Those that apply to one check."""

    def __init__(self, store: Store, checker: Checker, check: Check) -> None:
        self._store, self._prose = store, check.prose
        # An installed encoder is named after the files that it was made from.
        models = _program(checker.models.files), checker.models.encoders
        self._basis = _hash(models, check.options).hex()
        self._text_key = _hash(self._basis, _settings_key(checker.settings), check.prose)

    def of_text(self) -> list[Placed] | None:
        if not (found := self._store.get([self._text_key])):
            return None
        spans = _unpacked(found[self._text_key])
        return [Placed(start, self._prose[start:end], flag) for start, end, flag in spans]

    def of_sentences(self, sentences: Iterable[str]) -> dict[str, list[Flag]]:
        by_key = {_hash(self._basis, sentence): sentence for sentence in sentences}
        return {by_key[key]: _unpacked(data) for key, data in self._store.get(by_key).items()}

    def keep(self, sentences: Mapping[str, list[Flag]], text: list[Placed] | None) -> None:
        entries = {_hash(self._basis, s): _packed(flags) for s, flags in sentences.items()}
        if text is not None:
            spans = [(origin, origin + len(sentence), flag) for origin, sentence, flag in text]
            entries[self._text_key] = _packed(spans)
        self._store.put(entries)


@cache
def _words_key(words: frozenset[str]) -> str:
    """A list can have 100,000 words, so it is not sorted again for each file."""
    return _hash(words).hex()


def _settings_key(settings: Settings) -> dict[str, object]:
    bearing = {name: value for name, value in vars(settings).items() if name not in _NO_BEARING}
    return bearing | {"words": _words_key(settings.words)}
