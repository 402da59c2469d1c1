"""The protocol's handlers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from zici import SettingsError, __version__
from zici.messages import Message, language_of
from zici.reports.wording import translated
from zici.settings import Settings
from zici.settings.files import OWN_NAME, SHARED_NAME
from zici_server import commands
from zici_server.actions import code_actions, diagnostic, hover
from zici_server.configuration import Configuration
from zici_server.documents import Document, path_of
from zici_server.loading import Loader
from zici_server.progress import Progress
from zici_server.scheduler import Scheduler


class Protocol(LanguageServerProtocol):
    """Replaces pygls's handlers for documents, which would keep a second copy of each."""

    _server: "Server"

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        encoding = self.workspace.position_encoding or types.PositionEncodingKind.Utf16
        document = Document(params.text_document, encoding, self._server.roots())
        self._server.documents[document.uri] = document
        self._server.scheduler.schedule(document)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self._server.documents.get(params.text_document.uri):
            for change in params.content_changes:
                document.change(change)
            document.version = params.text_document.version
            self._server.scheduler.schedule(document, edited=True)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        if document := self._server.documents.pop(params.text_document.uri, None):
            self._server.scheduler.cancel(document.uri)
            self._server.configuration.keep(d.folder for d in self._server.documents.values())
            document.findings = []
            self._server.publish(document)


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("zici", __version__, protocol_cls=Protocol)
        self.documents: dict[str, Document] = {}
        self.scheduler = Scheduler(self)
        self.loader = Loader(self.check_all, self.complain)
        self.configuration = Configuration(self.complain)
        self.watching: asyncio.Task[None] | None = None
        self._complaints: set[str] = set()

    def capability(self, dotted: str) -> Any:
        found: Any = self.client_capabilities
        for name in dotted.split("."):
            found = getattr(found, name, None)
        return found

    def roots(self) -> list[Path]:
        uris = [folder.uri for folder in self.workspace.folders.values()]
        return [
            path.resolve() for uri in uris or [self.workspace.root_uri] if (path := path_of(uri))
        ]

    def settings_for(self, document: Document) -> Settings:
        return self.loader.usable(self.configuration.settings(document.folder, document.root))

    def progress_of(self, document: Document) -> Progress:
        title = Message("Checking {name}", "正在检查 {name}", name=document.name)
        return Progress(self, translated(title, document.settings.language))

    def settings_changed(self) -> None:
        self._complaints.clear()
        self.check_all()

    def check_all(self) -> None:
        for document in self.documents.values():
            self.scheduler.schedule(document)

    def publish(self, document: Document) -> None:
        diagnostics = [diagnostic(document, finding) for finding in document.findings]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        )

    def complain(self, message: str) -> None:
        """Tell the user once, rather than at every keystroke."""
        if message not in self._complaints:
            self._complaints.add(message)
            self.show_error(message)

    def show_error(self, message: str) -> None:
        self.window_show_message(
            types.ShowMessageParams(types.MessageType.Error, f"zici: {message}")
        )


def _section(values: Any) -> Any:
    """Editors send either all of their settings, or just ours."""
    return values.get("zici", values) if isinstance(values, dict) else values


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.configuration.initial = _section(params.initialization_options)
    ls.configuration.language = language_of(params.locale)


def _initialized(ls: Server, params: types.InitializedParams) -> None:
    ls.scheduler.warm_up()
    ls.watching = asyncio.create_task(ls.configuration.watch(ls.settings_changed))
    _ask_for_settings(ls)
    if ls.capability("workspace.did_change_watched_files.dynamic_registration"):
        watchers = [types.FileSystemWatcher(f"**/{name}") for name in (OWN_NAME, SHARED_NAME)]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watching = types.Registration("settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([watching]))


def _use_settings(ls: Server, values: Any) -> None:
    if (values or None) != ls.configuration.current:
        ls.configuration.current = values or None
        ls.settings_changed()


def _ask_for_settings(ls: Server) -> None:
    if ls.capability("workspace.configuration"):
        ours = types.ConfigurationParams([types.ConfigurationItem(section="zici")])
        ls.workspace_configuration(ours, lambda found: _use_settings(ls, found[0]))


def _configured(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and "zici" in params.settings:
        _use_settings(ls, params.settings["zici"])
    else:
        _ask_for_settings(ls)


def _files_changed(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    ls.settings_changed()


def _code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    document = ls.documents.get(params.text_document.uri)
    only = params.context.only
    if not document or (only and types.CodeActionKind.QuickFix not in only):
        return []
    versioned = bool(ls.capability("workspace.workspace_edit.document_changes"))
    return code_actions(document, params.range, versioned)


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    document = ls.documents.get(params.text_document.uri)
    markdown = types.MarkupKind.Markdown in (
        ls.capability("text_document.hover.content_format") or ()
    )
    return hover(document, params.position, markdown) if document else None


def _command_handler(command: str) -> Callable[..., Awaitable[None]]:
    async def handler(ls: Server, *arguments: Any) -> None:
        uri, *values = arguments
        document = Document(types.TextDocumentItem(uri, "", 0, ""), "utf-16", ls.roots())
        try:
            await asyncio.to_thread(commands.run, command, values, document.folder, document.root)
        except SettingsError as error:
            ls.show_error(str(error))
        else:
            ls.settings_changed()
            if command == commands.SWITCH_OFF and ls.settings_for(document).rules.get(values[0]):
                ls.show_error(f"the editor's own settings keep {values[0]} switched on")

    return handler


def serve() -> int:
    """Serve on standard input and output until the editor leaves."""
    logging.getLogger("pygls").setLevel(logging.ERROR)
    server = Server()
    server.feature(types.INITIALIZE)(_initialize)
    server.feature(types.INITIALIZED)(_initialized)
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(_configured)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_files_changed)
    fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, fixes)(_code_actions)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    for command in (commands.ADD_WORD, commands.IGNORE, commands.SWITCH_OFF):
        server.command(command)(_command_handler(command))
    server.start_io()
    server.scheduler.close()
    return 0
