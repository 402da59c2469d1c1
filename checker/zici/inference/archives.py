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

_READERS: dict[str, Callable[[bytes], Any]] = {
    ".json": json.loads,
    ".npy": lambda data: np.load(io.BytesIO(data)),
    ".onnx": bytes,
}
_ahead: dict[tuple[str | None, str], Future[Any]] = {}


def model_folder() -> Path:
    return Path(os.environ.get("ZICI_MODEL_DIR") or Path(zici_models.__file__).parent)


@contextmanager
def _opened(folder: Path, name: str, remedy: str = "") -> Iterator[zipfile.ZipFile]:
    path = folder / f"{name}.zip"
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except Exception as error:  # each way of damaging a zip file has its own exception
        problem = "is damaged or unreadable" if path.exists() else "is missing"
        remedy = remedy or (
            "Restore it, or unset ZICI_MODEL_DIR to use the models that came with zici"
            if os.environ.get("ZICI_MODEL_DIR")
            else "Reinstall zici: run `python -m pip install --force-reinstall .` in its checkout"
        )
        raise ModelError(f"the model {path} {problem}. {remedy}.") from error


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


def read_archive(folder: Path, name: str, remedy: str = "", prefix: str = "") -> dict[str, Any]:
    """The members of one model file, or those with a prefix, by the rest of their names."""
    with _opened(folder, name, remedy) as archive:
        members = (Path(member) for member in archive.namelist() if member.startswith(prefix))
        return {m.stem[len(prefix) :]: _member(archive, m.name) for m in members}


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
