"""Messages in and out of the pipes."""

from collections.abc import Callable
from typing import BinaryIO


def read_message(stream: BinaryIO) -> bytes | None:
    """The next message's body, or None when the editor has closed the pipe."""
    length = None
    while line := stream.readline():
        name, _, value = line.partition(b":")
        if name.lower() == b"content-length" and value.strip().isdigit():
            length = int(value)
        elif not line.strip() and length is not None:
            body = stream.read(length)
            return body if len(body) == length else None
    return None


class Output:
    """pygls would report a failed write by writing again, so this one never fails."""

    def __init__(self, stream: BinaryIO, lost: Callable[[], None]) -> None:
        self._stream, self._lost = stream, lost
        self._open = True

    def write(self, data: bytes) -> None:
        if not self._open:
            return
        try:
            self._stream.write(data)
            self._stream.flush()
        except OSError:
            self.close()
            self._lost()

    def close(self) -> None:
        self._open = False
