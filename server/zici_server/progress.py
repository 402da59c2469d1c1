"""Show the progress of one long check in the editor."""

from uuid import uuid4

from lsprotocol import types
from pygls.lsp.server import LanguageServer


class Progress:
    """Silent until the first report, and if the editor cannot show progress."""

    def __init__(self, server: LanguageServer, title: str) -> None:
        window = server.client_capabilities.window
        self._server, self._title, self._token = server, title, str(uuid4())
        self._wanted = bool(window and window.work_done_progress)
        self._percentage: int | None = None
        self._begun = self._ended = False

    def _send(self, value: object) -> None:
        self._server.progress(types.ProgressParams(self._token, value))

    def _begin(self, _: object) -> None:
        self._begun = True
        self._send(types.WorkDoneProgressBegin(title=self._title, percentage=self._percentage))
        if self._ended:
            self.close()

    def report(self, share: float) -> None:
        last, self._percentage = self._percentage, int(100 * share)
        if last is None and self._wanted:
            asking = types.WorkDoneProgressCreateParams(self._token)
            self._server.window_work_done_progress_create(asking, self._begin)
        elif self._begun and self._percentage != last:
            self._send(types.WorkDoneProgressReport(percentage=self._percentage))

    def close(self) -> None:
        self._ended = True
        if self._begun:
            self._send(types.WorkDoneProgressEnd())
