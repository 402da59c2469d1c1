"""Write model files in the form that `zici.archives` reads."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from zici.counts import LEVEL_BITS, LEVELS_PER_NAT, SLOTS, Keys, place


def write_archive(folder: Path, name: str, **members: object) -> None:
    """Bytes are taken to be ONNX graphs. The old file stays until the new one is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{name}.partial"
    with zipfile.ZipFile(partial, "w") as archive:
        for key, value in members.items():
            if isinstance(value, bytes):
                suffix, data = "onnx", value
            elif isinstance(value, np.ndarray):
                np.save(buffer := io.BytesIO(), value)
                suffix, data = "npy", buffer.getvalue()
            else:
                text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
                suffix, data = "json", text.encode()
            archive.writestr(zipfile.ZipInfo(f"{key}.{suffix}"), data, zipfile.ZIP_DEFLATED)
    partial.replace(folder / f"{name}.zip")


def count_table(
    keys: Keys, counts: NDArray[np.float32], worth: NDArray[np.float32], rows: int
) -> NDArray[np.uint16]:
    """A table for `zici.counts`. Where a row overflows, the keys of least worth are dropped."""
    row, fingerprint = place(keys, rows)
    levels = np.clip(np.rint(np.log1p(counts) * LEVELS_PER_NAT), 1, (1 << LEVEL_BITS) - 1)
    order = np.lexsort((-worth, row))
    row, slots = row[order], (fingerprint | levels.astype(np.uint16))[order]
    rank = np.arange(len(row)) - np.searchsorted(row, row)
    fits = rank < SLOTS
    table = np.zeros((rows, SLOTS), dtype=np.uint16)
    table[row[fits], rank[fits]] = slots[fits]
    return table
