"""Model files: zip archives of arrays, JSON and ONNX graphs, whose checksums reveal damage."""

import io
import json
import os
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import zici_models
from zici.errors import ModelError

_READERS: dict[str, Callable[[bytes], Any]] = {
    ".json": json.loads,
    ".npy": lambda data: np.load(io.BytesIO(data)),
    ".onnx": bytes,
}


def model_folder() -> Path:
    return Path(os.environ.get("ZICI_MODEL_DIR") or Path(zici_models.__file__).parent)


def read_archive(folder: Path, name: str) -> dict[str, Any]:
    """The members of one model file, by name without the suffix."""
    path = folder / f"{name}.zip"
    try:
        with zipfile.ZipFile(path) as archive:
            members = map(Path, archive.namelist())
            return {m.stem: _READERS[m.suffix](archive.read(m.name)) for m in members}
    except Exception as error:  # each way of damaging a zip file has its own exception
        problem = "is damaged or unreadable" if path.exists() else "is missing"
        remedy = (
            "Restore it, or unset ZICI_MODEL_DIR to use the models that came with zici"
            if os.environ.get("ZICI_MODEL_DIR")
            else "Reinstall zici: run `python -m pip install --force-reinstall .` in its checkout"
        )
        raise ModelError(f"the model {path} {problem}. {remedy}.") from error
