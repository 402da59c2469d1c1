"""A small editor for tests. Its position arithmetic shares nothing with the server's."""

import asyncio
import os
import re
import sys
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter

PATIENCE = 120
WATCHED = [sys.executable, str(Path(__file__).with_name("watched_server.py"))]
UNITS = {
    "utf-8": lambda text: len(text.encode()),
    "utf-16": lambda text: sum(1 + (ord(character) > 0xFFFF) for character in text),
    "utf-32": len,
}


def position(text, offset, encoding):
    lines = re.split("\r\n|\r|\n", text[:offset])
    return types.Position(len(lines) - 1, UNITS[encoding](lines[-1]))


def converter():
    """lsprotocol takes any action that has a command for a bare command."""
    own = default_converter()
    own.register_structure_hook(
        types.Command | types.CodeAction, lambda value, _: own.structure(value, types.CodeAction)
    )
    return own


class Editor(LanguageClient):
    def __init__(self):
        super().__init__("tests", "1", converter_factory=converter)
        self.texts, self.versions, self.settings, self.folder_settings = {}, {}, None, {}
        self.published, self.messages, self.registrations, self.reports = [], [], [], []
        self._news = asyncio.Event()

        def record(into):
            def handler(params):
                into.append(params)
                self._news.set()

            return handler

        self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(record(self.published))
        self.feature(types.WINDOW_SHOW_MESSAGE)(record(self.messages))
        self.feature(types.CLIENT_REGISTER_CAPABILITY)(record(self.registrations))
        self.feature(types.PROGRESS)(record(self.reports))
        self.feature(types.WINDOW_WORK_DONE_PROGRESS_CREATE)(lambda params: None)
        self.feature(types.WORKSPACE_CONFIGURATION)(
            lambda params: [
                self.folder_settings.get(item.scope_uri, self.settings) for item in params.items
            ]
        )

    async def begin(
        self, command, root, encoding="utf-16", options=None, workspace=None, env=(), locale=None
    ):
        self.root, self.encoding = root, encoding
        await self.start_io(*command, env=os.environ | dict(env), cwd=root)
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            workspace=workspace,
            window=types.WindowClientCapabilities(work_done_progress=True),
            text_document=types.TextDocumentClientCapabilities(
                hover=types.HoverClientCapabilities(content_format=["markdown"]),
                code_action=types.CodeActionClientCapabilities(
                    code_action_literal_support=types.ClientCodeActionLiteralOptions(
                        types.ClientCodeActionKindOptions(["quickfix"])
                    ),
                    is_preferred_support=True,
                ),
                publish_diagnostics=types.PublishDiagnosticsClientCapabilities(
                    code_description_support=True
                ),
            ),
        )
        self.initialized_with = await self.initialize_async(
            types.InitializeParams(
                capabilities, root_uri=root.as_uri(), initialization_options=options, locale=locale
            )
        )
        self.initialized(types.InitializedParams())

    async def finish(self):
        async with asyncio.timeout(PATIENCE):
            if self._server.returncode is None:
                await self.shutdown_async(None)
                self.exit(None)
            await self.stop()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (value := condition()):
                self._news.clear()
                await self._news.wait()
        return value

    def range(self, uri, start, end):
        return types.Range(*(position(self.texts[uri], at, self.encoding) for at in (start, end)))

    def open(self, name, text, language="plaintext", version=1):
        uri = name if ":" in name else (self.root / name).as_uri()
        self.texts[uri], self.versions[uri] = text, version
        item = types.TextDocumentItem(uri, language, version, text)
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    def edit(self, uri, *edits):
        """Send (start, end, text) edits as one new version."""
        changes = []
        for start, end, new in edits:
            changes.append(types.TextDocumentContentChangePartial(self.range(uri, start, end), new))
            self.texts[uri] = self.texts[uri][:start] + new + self.texts[uri][end:]
        self.versions[uri] += 1
        target = types.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        self.text_document_did_change(types.DidChangeTextDocumentParams(target, changes))

    def close(self, uri):
        self.text_document_did_close(
            types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        )

    def latest(self, uri):
        """The diagnostics last published for the current version, or None."""
        wanted = uri, self.versions[uri]
        found = (p.diagnostics for p in reversed(self.published) if (p.uri, p.version) == wanted)
        return next(map(list, found), None)

    async def diagnostics(self, uri, count=None):
        await self.until(
            lambda: (found := self.latest(uri)) is not None and count in (None, len(found))
        )
        return self.latest(uri)

    async def fixes(self, uri, start, end):
        return [action for action in await self.actions(uri, start, end) if action.edit]

    async def choose(self, uri, at, title):
        """Run the command of the action whose title holds these words."""
        (command,) = [a.command for a in await self.actions(uri, at, at) if title in a.title]
        params = types.ExecuteCommandParams(command.command, command.arguments)
        async with asyncio.timeout(PATIENCE):
            await self.workspace_execute_command_async(params)

    async def hover(self, uri, at):
        params = types.HoverParams(types.TextDocumentIdentifier(uri), self.range(uri, at, at).start)
        async with asyncio.timeout(PATIENCE):
            return await self.text_document_hover_async(params)

    async def actions(self, uri, start, end):
        params = types.CodeActionParams(
            types.TextDocumentIdentifier(uri),
            self.range(uri, start, end),
            types.CodeActionContext([]),
        )
        async with asyncio.timeout(PATIENCE):
            return list(await self.text_document_code_action_async(params))
