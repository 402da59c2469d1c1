"""Which of today's findings a baseline already holds."""

import os
import unicodedata
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path

from zici.cli.baseline_file import Entry, parse_entries, save_entries
from zici.errors import ZiciError
from zici.findings import Finding
from zici.messages import Message, about
from zici.settings.files import located

#: A finding in an edited sentence is still the known one if it keeps this share of its neighbours.
LEAST_KEPT = 0.5

_MISSING = Message(
    "there is no such baseline; add --update-baseline to write it",
    "没有这个基线文件；加上 --update-baseline 可以生成",
)

#: Findings by their number in a file, each as the baseline would hold it.
Numbered = dict[int, Entry]


def _composed(name: str) -> str:
    """macOS may spell an accented letter in a file's name as two characters."""
    return unicodedata.normalize("NFC", name)


def _entry(name: str, finding: Finding) -> Entry:
    text, before, after = finding.context
    return Entry(name, finding.code, before, " ".join(text.split()), after)


def _shared(first: str, second: str) -> int:
    return sum(block.size for block in SequenceMatcher(None, first, second).get_matching_blocks())


def _kept_share(old: Entry, new: Entry) -> float:
    fewest = min(len(entry.before + entry.after) for entry in (old, new))
    return (_shared(old.before, new.before) + _shared(old.after, new.after)) / max(fewest, 1)


class _Unused:
    """Entries that have not yet been matched. Each hides one finding at most.

    Codes are not compared, since another rule may come to report the same mistake.
    """

    def __init__(self, entries: list[Entry]) -> None:
        self._by_text: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._by_text[entry.text].append(entry)

    def take_same(self, findings: Numbered) -> set[str]:
        """Remove the findings that have an entry's very neighbours. Gives those entries' paths."""
        paths = set()
        for number, new in list(findings.items()):
            for old in self._by_text[new.text]:
                if (old.before, old.after) == (new.before, new.after):
                    self._by_text[new.text].remove(old)
                    del findings[number]
                    paths.add(old.path)
                    break
        return paths

    def take_similar(self, findings: Numbered, paths: set[str]) -> None:
        """Remove the findings that are like an entry of one of these files, the likest first."""
        pairs = [
            (_kept_share(old, new), number, old)
            for number, new in findings.items()
            for old in self._by_text[new.text]
            if old.path in paths
        ]
        pairs.sort(key=lambda pair: pair[0], reverse=True)
        for share, number, old in pairs:
            if share >= LEAST_KEPT and number in findings and old in self._by_text[old.text]:
                self._by_text[old.text].remove(old)
                del findings[number]


class Baseline:
    def __init__(self, path: Path, updating: bool = False) -> None:
        self.path, self._file = path, located(path)
        self._data = path.read_bytes() if path.exists() else None
        if self._data is None and not updating:
            raise ZiciError(about(path, _MISSING))
        os.stat(path.parent)  # fail before the work, and not after it
        self._by_path: dict[str, list[Entry]] = defaultdict(list)
        if self._data or not updating:
            for entry in parse_entries(path, self._data or b""):
                self._by_path[entry.path].append(entry)
        self._listings: dict[Path, dict[str, str]] = {}
        self._gone = {name for name in self._by_path if self._is_gone(name)}
        #: A file that is gone may have been renamed, or split, so any file may use its entries.
        self._orphans = _Unused([old for name in sorted(self._gone) for old in self._by_path[name]])

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            self._listings[folder] = {_composed(name): name for name in os.listdir(folder)}
        return self._listings[folder]

    def _is_gone(self, name: str) -> bool:
        """By the folders' listings, so that a change of case is a rename on every system."""
        place = self._file.parent
        if Path(name).is_absolute():
            return not os.path.lexists(name)
        try:
            for part in name.split("/"):
                place /= part if part == ".." else self._listing(place)[part]
        except KeyError, NotADirectoryError, FileNotFoundError:
            return True
        except OSError:
            return False  # it may be there
        return False

    def _name(self, path: str) -> str:
        try:
            name = os.path.relpath(located(path), self._file.parent)
        except ValueError:  # on another of Windows' drives
            name = str(located(path))
        return _composed(Path(name).as_posix())

    def is_own_file(self, path: str) -> bool:
        return os.path.basename(path) == self._file.name and located(path) == self._file

    def new_among(self, path: str, findings: list[Finding]) -> list[Finding]:
        """Those of a file that are not known. Of two that are alike, the first is the known one."""
        name = self._name(path)
        new = {number: _entry(name, finding) for number, finding in enumerate(findings)}
        own = _Unused(self._by_path.get(name, []))
        own.take_same(new)
        former_names = self._orphans.take_same(new)
        own.take_similar(new, {name})
        self._orphans.take_similar(new, former_names)
        return [findings[number] for number in new]

    def update(self, checked: dict[str, list[Finding]], drop_gone: bool) -> int:
        """Save these files' findings with the entries of the others, and say how many that is."""
        by_path = dict(self._by_path)
        if drop_gone:
            for name in self._gone:
                del by_path[name]
        for path, findings in checked.items():
            name = self._name(path)
            by_path[name] = [_entry(name, finding) for finding in findings]
        entries = [entry for entries in by_path.values() for entry in entries]
        save_entries(self.path, entries, self._data)
        return len(entries)
