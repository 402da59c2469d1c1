"""The format of model files: zip archives of arrays, JSON and ONNX graphs, with checksums."""

import hashlib
import io
import json
import mmap
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

import zici_models
from zici.documents.saving import replacing
from zici.errors import ModelError
from zici.messages import Message

MANIFEST = "manifest"
#: A member of this many bytes is compressed only if that leaves less than this share of it.
LARGE, SHRUNK = 4_000_000, 0.75
#: An uncompressed member starts at a multiple of this, so that an array can be used where it lies.
ALIGNMENT = 64

#: A member's header ends with the lengths of its name and of its extra fields, which follow it.
_HEADER = struct.Struct("<26xHH")
#: An extra field starts with its kind and its length. Readers skip the kinds that they do not know.
_EXTRA, _PADDING = struct.Struct("<HH"), 0xD935

_PARSERS: dict[str, Callable[[bytes], Any]] = {
    ".json": json.loads,
    ".npy": lambda data: np.load(io.BytesIO(data)),
    ".onnx": bytes,
}
DAMAGED = Message(
    "the model {path} is damaged or unreadable. {remedy}.",
    "模型 {path} 已损坏或无法读取。{remedy}。",
)
_MISSING = Message("the model {path} is missing. {remedy}.", "找不到模型 {path}。{remedy}。")
_ahead: dict[tuple[str | None, str], Future[Any]] = {}


def model_folder() -> Path:
    return Path(os.environ.get("ZICI_MODEL_DIR") or Path(zici_models.__file__).parent)


def usual_remedy() -> Message:
    if os.environ.get("ZICI_MODEL_DIR"):
        return Message(
            "Restore it, or unset ZICI_MODEL_DIR to use the models that came with zici",
            "请恢复它，或取消 ZICI_MODEL_DIR 以使用 zici 自带的模型",
        )
    return Message(
        "Reinstall zici: run `python -m pip install --force-reinstall .` in its checkout",
        "请重新安装 zici：在源码目录中运行 `python -m pip install --force-reinstall .`",
    )


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except MemoryError:
        raise
    except Exception as error:  # each way of damaging a zip file has its own exception
        problem = DAMAGED if path.exists() else _MISSING
        raise ModelError(problem.filled(path=path, remedy=usual_remedy())) from error


def _stem(member: str) -> str:
    return member.rpartition(".")[0]


def _mapped(path: str, member: zipfile.ZipInfo) -> np.ndarray:
    """An array that stays in its file, so that all processes share one copy. It is read-only."""
    with open(path, "rb") as file:
        whole = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        start = member.header_offset + _HEADER.size
        start += sum(_HEADER.unpack_from(whole, member.header_offset))
        if zlib.crc32(memoryview(whole)[start : start + member.file_size]) != member.CRC:
            raise zipfile.BadZipFile(member.filename)
        file.seek(start)
        np.lib.format.read_magic(file)
        shape, by_columns, dtype = np.lib.format.read_array_header_1_0(file)
        array = np.ndarray(shape, dtype, whole, file.tell(), order="F" if by_columns else "C")
    return array if array.flags.aligned else array.copy()


def _unpack(archive: zipfile.ZipFile, member: str) -> Any:
    info = archive.getinfo(member)
    if member.endswith(".npy") and info.compress_type == zipfile.ZIP_STORED and archive.filename:
        return _mapped(archive.filename, info)
    return _PARSERS[Path(member).suffix](archive.read(member))


def read_ahead(folder: Path, wanted: Mapping[str, str]) -> None:
    """Start to unpack one large member of each file. That needs no GIL, so imports can go on."""

    def unpack(path: str, member: str) -> Any:
        with zipfile.ZipFile(path) as archive:
            return _unpack(archive, member)

    pool = ThreadPoolExecutor(max_workers=1)
    for name, member in wanted.items():
        key = str(folder / f"{name}.zip"), member
        _ahead[key] = pool.submit(unpack, *key)
    pool.shutdown(wait=False)


def read_archive(path: Path, *wanted: str) -> dict[str, Any]:
    """The wanted members, or all but the manifest, by their names without a suffix."""
    members = {}
    with _opened(path) as archive:
        for member in archive.namelist():
            name = _stem(member)
            if name in wanted or (not wanted and name != MANIFEST):
                early = _ahead.pop((archive.filename, member), None)
                members[name] = early.result() if early else _unpack(archive, member)
    return members


def digest(path: Path, only: str = "", manifest: bool = False) -> str:
    """A short name for the content of a file or of one member. The manifest counts only if asked.

    It comes from the members' checksums, so nothing is unpacked.
    """
    with _opened(path) as archive:
        parts = [
            f"{member.filename} {member.file_size} {member.CRC}"
            for member in archive.infolist()
            if manifest or _stem(member.filename) != MANIFEST
            if only in ("", _stem(member.filename))
        ]
    return hashlib.sha256("\n".join(sorted(parts)).encode()).hexdigest()[:16]


def _worth_compressing(data: bytes) -> bool:
    """A large member that hardly shrinks would only be slow to load."""
    return len(data) < LARGE or len(zlib.compress(data, 1)) < SHRUNK * len(data)


def _write(path: Path, members: Iterable[tuple[str, bytes]], compress: bool) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in members:
            member = zipfile.ZipInfo(name)
            if compress and _worth_compressing(data):
                member.compress_type = zipfile.ZIP_DEFLATED
            else:
                used = file.tell() + _HEADER.size + len(name.encode()) + _EXTRA.size
                member.extra = _EXTRA.pack(_PADDING, gap := -used % ALIGNMENT) + bytes(gap)
            archive.writestr(member, data)


def _encoded(name: str, value: object) -> tuple[str, bytes]:
    if isinstance(value, bytes):
        return f"{name}.onnx", value
    if isinstance(value, np.ndarray):
        np.save(buffer := io.BytesIO(), value)
        return f"{name}.npy", buffer.getvalue()
    return f"{name}.json", json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def write_archive(path: Path, members: Mapping[str, object], compress: bool = True) -> None:
    """Bytes are taken to be ONNX graphs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _write(path, (_encoded(*member) for member in members.items()), compress)


def repack(path: Path) -> None:
    """Lay a file out as `write_archive` does. Its members and its digest stay the same."""
    with _opened(path) as archive:
        members = [(name, archive.read(name)) for name in archive.namelist()]
    _write(path, members, compress=True)
