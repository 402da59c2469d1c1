"""Check a file that was dropped on the page, and give back its reviewed copy.

The page opens a WebSocket for each file, and sends its bytes. It gets the share done now and then,
the findings, and last the copy's bytes. Closing the socket ends the check.
"""

import asyncio
import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from zici import Checker
from zici.documents.opening import is_word
from zici.errors import BinaryFileError, ZiciError
from zici.files import check_data, reviewed_copy, reviewed_name
from zici.messages import Message
from zici.reports.checked import Checked
from zici.reports.html import HtmlReport
from zici.reports.wording import translated
from zici_server.scheduler import SLICE_SECONDS
from zici_server.web.cards import card
from zici_server.web.failures import explained
from zici_server.web.settings import chosen_settings
from zici_server.web.worker import give_way

PROGRESS_SECONDS = 0.25

_NOT_TEXT = Message(
    "zici cannot read this kind of file. Save it as .docx or as text, or paste its text.",
    "zici 无法读取这种文件。请另存为 .docx 或文本文件，或者直接粘贴其中的文字。",
)

#: Unpacking and writing a file cannot be cut into slices, so files have a thread of their own.
_THREAD = ThreadPoolExecutor(max_workers=1)


def _copy(file: Checked) -> tuple[str, bytes]:
    """A name and its content. Only Word has tracked changes, so other files get the HTML report."""
    if file.is_word:
        return reviewed_name(file.path), reviewed_copy(file)
    report, failures = HtmlReport(file.language), [file.problem] if file.problem else []
    worded = [translated(failure, file.language) for failure in failures]
    page = report.start() + report.add(file) + report.finish(worded, [])
    return f"{file.path}.reviewed.html", page.encode()


class _Review:
    def __init__(self, name: str, data: bytes, profile: str, language: str) -> None:
        self._name, self._data, self._profile, self._language = name, data, profile, language
        self._turn_ends = 0.0
        self.share, self.abandoned = 0.0, threading.Event()

    def _advance(self, share: float) -> None:
        if self.abandoned.is_set():
            raise CancelledError
        self.share = share
        if time.monotonic() > self._turn_ends:
            give_way()
            self._turn_ends = time.monotonic() + SLICE_SECONDS

    def run(self) -> tuple[dict[str, object], bytes]:
        checker = Checker(chosen_settings(self._profile, self._language))
        try:
            file = check_data(self._name, self._data, checker, advance=self._advance)
        except BinaryFileError as error:
            if is_word(self._name):
                raise
            raise ZiciError(_NOT_TEXT) from error  # its own advice is for the command line
        name, copy = _copy(file)
        problem = file.problem or file.notice
        report: dict[str, object] = {
            "findings": [card(finding, self._language) for finding in file.findings],
            "problem": translated(problem, self._language) if problem else None,
            "copy": name,
        }
        return report, copy


async def _answer(socket: WebSocket, review: _Review, language: str) -> None:
    running = asyncio.wrap_future(_THREAD.submit(review.run))
    try:
        while not (await asyncio.wait([running], timeout=PROGRESS_SECONDS))[0]:
            await socket.send_json({"share": review.share})
    finally:
        review.abandoned.set()
        running.cancel()
    try:
        report, copy = running.result()
    except Exception as error:
        await socket.send_json({"problem": explained(error, language)})
    else:
        await socket.send_json(report)
        await socket.send_bytes(copy)


async def review_file(socket: WebSocket) -> None:
    name, profile, language = (socket.query_params[key] for key in ("name", "profile", "language"))
    await socket.accept()
    with suppress(WebSocketDisconnect):
        review = _Review(name, await socket.receive_bytes(), profile, language)
        await _answer(socket, review, language)
        await socket.close()
