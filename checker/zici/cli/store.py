"""A bounded store of bytes in one SQLite file, which several processes may use at once."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

#: Past this size, the oldest entries make room. It is about a million sentences.
MOST_BYTES = 64_000_000
#: How long to wait for another process that is writing.
PATIENCE_SECONDS = 2.0

_SET_UP = """
    PRAGMA synchronous = OFF;
    PRAGMA journal_mode = TRUNCATE;
    CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER);
"""
_USED_BYTES = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_DROP_OLDEST = """
    DELETE FROM entries WHERE rowid IN
    (SELECT rowid FROM entries ORDER BY rowid LIMIT (SELECT count(*) / 4 + 1 FROM entries))
"""
#: The file may be sound, but cannot be used now.
_UNAVAILABLE = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_READONLY", "SQLITE_CANTOPEN")


class Store:
    """It never raises an error. After a failure, it holds nothing for the rest of the run."""

    def __init__(self, path: Path) -> None:
        self._path, self._failed = path, False
        self._database: sqlite3.Connection | None = None

    def _connect(self) -> sqlite3.Connection:
        # On Windows, the folder's mode is what keeps other users out.
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)
        self._database = sqlite3.connect(self._path, timeout=PATIENCE_SECONDS)
        self._database.executescript(_SET_UP)
        return self._database

    def _attempt(self, work: Callable[[sqlite3.Connection], None]) -> None:
        if self._failed:
            return
        try:
            with self._database or self._connect() as database:
                work(database)
        except OSError:
            self._failed = True
        # SQLite's message about a damaged file can quote bytes that are not UTF-8.
        except (sqlite3.Error, UnicodeError) as error:
            self._failed = True
            self.close()
            if not getattr(error, "sqlite_errorname", "").startswith(_UNAVAILABLE):
                with suppress(OSError):
                    self._path.unlink()  # the next run starts anew

    def get(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        """The values that it has. SQLite keeps no checksums, so each entry has its own."""
        found = {}

        def read(database: sqlite3.Connection) -> None:
            database.execute("BEGIN")  # one lock for all the keys
            for key in keys:
                rows = database.execute("SELECT value, checksum FROM entries WHERE key = ?", (key,))
                for value, checksum in rows:
                    if isinstance(value, bytes) and zlib.crc32(key + value) == checksum:
                        found[key] = value

        self._attempt(read)
        return found

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        def write(database: sqlite3.Connection) -> None:
            rows = ((key, value, zlib.crc32(key + value)) for key, value in entries.items())
            database.executemany("REPLACE INTO entries VALUES (?, ?, ?)", rows)
            while database.execute(_USED_BYTES).fetchone()[0] > MOST_BYTES:
                if not database.execute(_DROP_OLDEST).rowcount:
                    break

        self._attempt(write)

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None
