"""Show the progress of one long check in the editor."""

from concurrent.futures import Future
from typing import Any
from uuid import uuid4

from lsprotocol import types

from zici_server.protocol import Protocol


class Progress:
    """Silent until the first report, and unless it is `wanted`."""

    def __init__(self, protocol: Protocol, title: str, wanted: bool) -> None:
        self._protocol, self._title, self._wanted = protocol, title, wanted
        self._token = str(uuid4())
        self._percentage: int | None = None
        self._begun = self._ended = False

    def _send(self, value: object) -> None:
        self._protocol.notify(types.PROGRESS, types.ProgressParams(self._token, value))

    def _begin(self, answer: Future[Any]) -> None:
        if answer.cancelled() or answer.exception():
            return
        self._begun = True
        self._send(types.WorkDoneProgressBegin(title=self._title, percentage=self._percentage))
        if self._ended:
            self.close()

    def report(self, share: float) -> None:
        last, self._percentage = self._percentage, int(100 * share)
        if last is None and self._wanted:
            asking = types.WorkDoneProgressCreateParams(self._token)
            answer = self._protocol.send_request(types.WINDOW_WORK_DONE_PROGRESS_CREATE, asking)
            answer.add_done_callback(self._begin)
        elif self._begun and self._percentage != last:
            self._send(types.WorkDoneProgressReport(percentage=self._percentage))

    def close(self) -> None:
        self._ended = True
        if self._begun:
            self._send(types.WorkDoneProgressEnd())
