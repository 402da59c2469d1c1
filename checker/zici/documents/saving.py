"""Save a file so that a failure or a full disk leaves the old one, and nothing else is lost."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from zici.errors import ZiciError
from zici.messages import Message


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, with its permissions. It is removed at the end."""
    draft = path.with_name(f".zici-{secrets.token_hex(4)}.partial")
    try:
        draft.touch(exist_ok=False)
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """For zici's own files: a new file that takes the place of `path` when the block ends well."""
    path = path.resolve()  # a symbolic link stays one
    with _draft(path) as draft:
        with draft.open("wb") as file:
            yield file
            _sync(file)
        draft.replace(path)


def _can_stand_in(draft: Path, path: Path) -> bool:
    """Whether the draft has all that the file has: names, owner, permissions and attributes."""
    if sys.platform != "linux":
        return False  # Python cannot read a file's attributes or access lists there

    def traits(file: Path) -> tuple[object, ...]:
        status = file.stat()
        attributes = {name: os.getxattr(file, name) for name in os.listxattr(file)}
        return status.st_nlink, status.st_uid, status.st_gid, status.st_mode, attributes

    with suppress(OSError):
        return traits(draft) == traits(path)
    return False


def _overwrite(path: Path, new: bytes, old: bytes) -> None:
    def write(data: bytes) -> None:
        with path.open("r+b") as file:
            file.write(data)
            file.truncate()
            _sync(file)

    try:
        write(new)
    except BaseException:
        write(old)
        raise


def save(path: Path, new: bytes, old: bytes | None) -> None:
    """Change a user's file from `old`, which is None if there was no file, to `new`.

    The new content is first written whole beside the file. If renaming that copy would lose a hard
    link, an owner or an attribute, the file is written in place while the copy stands by.
    """
    path = path.resolve()
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise ZiciError(Message("it is read-only", "文件是只读的"))
    with _draft(path) as draft:
        with draft.open("wb") as file:
            file.write(new)
            _sync(file)
        if (path.read_bytes() if path.is_file() else None) != old or (
            old is None and path.exists()
        ):
            raise ZiciError(Message("it changed while zici was reading it", "文件在读取后又被改动"))
        if old is None or _can_stand_in(draft, path):
            draft.replace(path)
        else:
            _overwrite(path, new, old)
