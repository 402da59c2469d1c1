"""The server's state, which the handlers and the commands share."""

import asyncio
import logging
from collections.abc import Awaitable

from lsprotocol import types
from pygls.exceptions import FeatureRequestError
from pygls.lsp.server import LanguageServer

from zici import SettingsError, __version__
from zici.messages import Message, internal_error
from zici.reports.wording import translated
from zici.settings import Settings
from zici_server.abilities import Abilities
from zici_server.actions import diagnostic
from zici_server.configuration import Configuration
from zici_server.dismissals import Dismissals
from zici_server.documents import Document
from zici_server.loading import Loader
from zici_server.progress import Progress
from zici_server.protocol import Protocol
from zici_server.scheduler import Scheduler
from zici_server.window import Window
from zici_server.workspace import Workspace


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("zici", __version__, protocol_cls=Protocol)
        self.can = Abilities()
        self.documents: dict[str, Document] = {}
        self.window = Window(self.protocol)
        self.folders = Workspace(self)
        self.configuration = Configuration()
        self.dismissals = Dismissals(self)
        self.scheduler = Scheduler(self)
        self.loader = Loader(self.check_all, self.window.complain)
        self._tasks: set[asyncio.Task[None]] = set()

    def new_document(self, item: types.TextDocumentItem) -> Document:
        encoding = self.workspace.position_encoding or types.PositionEncodingKind.Utf16
        return Document(item, encoding, self.folders.roots)

    def document_at(self, uri: str) -> Document:
        """The open document, or else an empty one in its place."""
        return self.documents.get(uri) or self.new_document(types.TextDocumentItem(uri, "", 0, ""))

    def settings_for(self, document: Document) -> Settings:
        self.configuration.follow(document.folder)
        settings, faults = self.configuration.settings(document.folder, document.root)
        for fault in faults:
            self.window.complain(fault, settings.language)
        return settings

    def language_for(self, uri: str) -> str:
        """That of the messages about a document or, with no URI, about the workspace."""
        document = self.document_at(uri)
        settings, _ = self.configuration.settings(document.folder, document.root)
        return settings.language

    def progress_of(self, document: Document) -> Progress:
        title = Message("Checking {name}", "正在检查 {name}", name=document.name)
        words = translated(title, document.settings.language)
        return Progress(self.protocol, words, self.can.progress)

    def settings_changed(self) -> None:
        self.window.forget_complaints()
        self.check_all()

    def check_all(self) -> None:
        for document in self.documents.values():
            self.scheduler.schedule(document)

    def publish(self, document: Document) -> None:
        diagnostics = [diagnostic(document, finding, self.can) for finding in document.findings]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        )

    def complain(self, message: Message, uri: str = "") -> None:
        self.window.complain(message, self.language_for(uri))

    def warn(self, message: Message, uri: str) -> None:
        self.window.show(types.MessageType.Warning, message, self.language_for(uri))

    async def reporting(self, work: Awaitable[object], uri: str) -> None:
        """Do what the user asked for, or say why it cannot be done."""
        try:
            await work
        except SettingsError as error:
            self.window.show(types.MessageType.Error, error.message, self.language_for(uri))

    def spawn(self, work: Awaitable[object], uri: str = "") -> None:
        """Go on with some work after the handler has returned."""
        task = asyncio.create_task(self.reporting(work, uri))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def report_server_error(self, error: Exception, source: object) -> None:
        """A request's failure is in its answer. Any other would go unseen."""
        if source is not FeatureRequestError:
            logging.getLogger(__name__).error("a handler failed", exc_info=error)
            self.window.complain(internal_error(error), self.configuration.language)

    def stop_work(self) -> None:
        self.documents.clear()
        self.scheduler.close()
