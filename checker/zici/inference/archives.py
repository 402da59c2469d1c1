"""Model files: zip archives of arrays, JSON and ONNX graphs, whose checksums reveal damage."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import zici_models
from zici.documents.saving import replacing
from zici.errors import ModelError
from zici.messages import Message

_READERS: dict[str, Callable[[bytes], Any]] = {
    ".json": json.loads,
    ".npy": lambda data: np.load(io.BytesIO(data)),
    ".onnx": bytes,
}
_DAMAGED = Message(
    "the model {path} is damaged or unreadable. {remedy}.",
    "模型 {path} 已损坏或无法读取。{remedy}。",
)
_MISSING = Message("the model {path} is missing. {remedy}.", "找不到模型 {path}。{remedy}。")
_RESTORE = Message(
    "Restore it, or unset ZICI_MODEL_DIR to use the models that came with zici",
    "请恢复它，或取消 ZICI_MODEL_DIR 以使用 zici 自带的模型",
)
_REINSTALL = Message(
    "Reinstall zici: run `python -m pip install --force-reinstall .` in its checkout",
    "请重新安装 zici：在源码目录中运行 `python -m pip install --force-reinstall .`",
)
_ahead: dict[tuple[str | None, str], Future[Any]] = {}


def model_folder() -> Path:
    return Path(os.environ.get("ZICI_MODEL_DIR") or Path(zici_models.__file__).parent)


@contextmanager
def _opened(folder: Path, name: str, remedy: Message | None = None) -> Iterator[zipfile.ZipFile]:
    path = folder / f"{name}.zip"
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except Exception as error:  # each way of damaging a zip file has its own exception
        if isinstance(error, MemoryError):
            raise
        problem = _DAMAGED if path.exists() else _MISSING
        remedy = remedy or (_RESTORE if os.environ.get("ZICI_MODEL_DIR") else _REINSTALL)
        raise ModelError(problem.filled(path=path, remedy=remedy)) from error


def _unpack(archive: zipfile.ZipFile, member: str) -> Any:
    return _READERS[Path(member).suffix](archive.read(member))


def _member(archive: zipfile.ZipFile, member: str) -> Any:
    early = _ahead.pop((archive.filename, member), None)
    return early.result() if early else _unpack(archive, member)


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


def read_archive(
    folder: Path, name: str, remedy: Message | None = None, prefix: str = ""
) -> dict[str, Any]:
    """The members of one model file, or those with a prefix, by the rest of their names."""
    with _opened(folder, name, remedy) as archive:
        members = (Path(member) for member in archive.namelist() if member.startswith(prefix))
        return {m.stem[len(prefix) :]: _member(archive, m.name) for m in members}


def is_whole(path: Path) -> bool:
    """Whether every member of a model file matches its checksum."""
    try:
        with _opened(path.parent, path.stem) as archive:
            return archive.testzip() is None
    except ModelError:
        return False


@cache
def checksum(folder: Path, name: str) -> str:
    """A short name for the content of a model file."""
    with _opened(folder, name) as archive:
        return f"{zlib.crc32(b''.join(m.CRC.to_bytes(4) for m in archive.infolist())):08x}"


def write_archive(folder: Path, name: str, compress: bool = True, /, **members: object) -> None:
    """Bytes are taken to be ONNX graphs."""
    folder.mkdir(parents=True, exist_ok=True)
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with replacing(folder / f"{name}.zip") as file, zipfile.ZipFile(file, "w") as archive:
        for key, value in members.items():
            if isinstance(value, bytes):
                suffix, data = "onnx", value
            elif isinstance(value, np.ndarray):
                np.save(buffer := io.BytesIO(), value)
                suffix, data = "npy", buffer.getvalue()
            else:
                text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
                suffix, data = "json", text.encode()
            archive.writestr(zipfile.ZipInfo(f"{key}.{suffix}"), data, method)
