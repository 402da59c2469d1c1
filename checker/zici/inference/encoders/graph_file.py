"""The file of an installed encoder: an ONNX graph that ends with its own checksum.

It is not in an archive, because ONNX Runtime then reads it with no second copy of the weights.
"""

import os
import zlib
from pathlib import Path

from zici.documents.saving import replacing

_DIGITS = 8
#: In protobuf's encoding, this starts the model's `doc_string`, which holds the checksum.
_FIELD = bytes([0x32, _DIGITS])
_CHUNK = 1 << 18


def write_graph(path: Path, graph: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.writelines([graph, _ending(zlib.crc32(graph))])


def _ending(checksum: int) -> bytes:
    return _FIELD + f"{checksum:0{_DIGITS}x}".encode()


def is_whole(path: Path) -> bool:
    checksum = 0
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size - len(_FIELD) - _DIGITS
            for start in range(0, size, _CHUNK):
                checksum = zlib.crc32(file.read(min(_CHUNK, size - start)), checksum)
            return file.read() == _ending(checksum)
    except OSError:
        return False
