"""Time a real server process as an editor sees it."""

import asyncio
import sys
import time
from typing import Any

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from zici_server.scheduler import DEBOUNCE_SECONDS

ZICI = [sys.executable, "-m", "zici"]
#: On the first line, so that there is something to show at once.
SLIP = "我今天很高心。"
URI = "untitled:speed"


class Session(LanguageClient):
    def __init__(self) -> None:
        super().__init__("speed", "1")
        self._published: asyncio.Queue[tuple[float, int | None]] = asyncio.Queue()
        self._version = 0

        @self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params: types.PublishDiagnosticsParams) -> None:
            self._published.put_nowait((time.perf_counter(), params.version))

    async def _diagnostics(self) -> float:
        """When the current version's next diagnostics came."""
        while (found := await self._published.get())[1] != self._version:
            pass
        return found[0]

    async def open(self, models: str, text: str) -> float:
        """Start the server, open Markdown, and return the seconds to its first diagnostics."""
        began, options = time.perf_counter(), {"models": models}
        await self.start_io(*ZICI, "serve")
        await self.initialize_async(
            types.InitializeParams(types.ClientCapabilities(), initialization_options=options)
        )
        self.initialized(types.InitializedParams())
        item = types.TextDocumentItem(URI, "markdown", self._version, f"{SLIP}\n\n{text}")
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self._diagnostics() - began

    def _status(self, name: str) -> str:
        server: Any = self._server
        with open(f"/proc/{server.pid}/{name}", encoding="ascii") as file:
            return file.read()

    def cpu_ticks(self) -> int:
        return sum(map(int, self._status("stat").split()[13:15]))

    def peak_megabytes(self) -> float:
        return int(self._status("status").partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    async def settle(self) -> None:
        """Wait until the server is idle."""
        ticks = -1
        while ticks != (ticks := self.cpu_ticks()):
            await asyncio.sleep(0.5)

    async def type_in(self, sentence: str) -> float:
        """Replace the first line. Return the seconds to diagnostics, less the debounce."""
        self._version += 1
        line = types.Range(types.Position(0, 0), types.Position(1, 0))
        change = types.TextDocumentContentChangePartial(line, f"{sentence}\n")
        target = types.VersionedTextDocumentIdentifier(self._version, URI)
        began = time.perf_counter()
        self.text_document_did_change(types.DidChangeTextDocumentParams(target, [change]))
        return await self._diagnostics() - began - DEBOUNCE_SECONDS

    async def end(self) -> None:
        await self.shutdown_async(None)
        self.exit(None)
        await self.stop()  # type: ignore[no-untyped-call]
