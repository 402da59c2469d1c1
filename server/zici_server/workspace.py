"""The workspace's folders, and the editor's settings for each."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from zici_server.documents import path_of

if TYPE_CHECKING:
    from zici_server.server import Server

SECTION = "zici"


class Workspace:
    def __init__(self, server: Server) -> None:
        self._server = server
        #: Each folder, with the editor's own way to write it.
        self._uris: dict[Path, str] = {}
        #: Settings that the editor sends unasked hold until it next says that they have changed.
        self._were_sent = False
        self._questions = 0

    @property
    def roots(self) -> list[Path]:
        return list(self._uris)

    def change_folders(self, added: Iterable[str | None], removed: Iterable[str] = ()) -> None:
        for uri in removed:
            if path := path_of(uri):
                self._uris.pop(path.resolve(), None)
        for new in added:
            if new and (path := path_of(new)):
                self._uris[path.resolve()] = new

    def settings_changed(self, sent: Any) -> None:
        self._were_sent = isinstance(sent, dict) and SECTION in sent
        if self._were_sent:
            self._use(sent[SECTION], self._server.configuration.by_root)
        self.ask_for_settings()

    def ask_for_settings(self) -> None:
        if self._server.can.answers_settings:
            self._questions += 1
            self._server.spawn(self._ask(self._questions))

    async def _ask(self, question: int) -> None:
        folders = dict(self._uris)
        items = [types.ConfigurationItem(uri, SECTION) for uri in (None, *folders.values())]
        answers = await self._server.protocol.ask(
            types.WORKSPACE_CONFIGURATION, types.ConfigurationParams(items)
        )
        if question != self._questions or not answers or not isinstance(answers, list):
            return
        general, *scoped = answers
        by_root: dict[Path | None, Any] = {
            root: own
            for root, own in zip(folders, scoped, strict=False)
            if own not in (None, general)
        }
        self._use(self._server.configuration.current if self._were_sent else general, by_root)

    def _use(self, general: Any, by_root: dict[Path | None, Any]) -> None:
        configuration = self._server.configuration
        if (general or None, by_root) != (configuration.current, configuration.by_root):
            configuration.current, configuration.by_root = general or None, by_root
            self._server.settings_changed()
