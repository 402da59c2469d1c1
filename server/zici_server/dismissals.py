"""Dismiss a finding by writing to a settings file, say so, and take it back."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lsprotocol import types

from zici import SettingsError
from zici.messages import Message
from zici_server.documents import Document
from zici_server.settings_files import short_name

if TYPE_CHECKING:
    from zici.settings.edits import Saved
    from zici_server.server import Server

_UNDO, _OPEN = Message("Undo", "撤销"), Message("Open", "打开")
_UNCHANGED = Message("{file} already says so.", "{file} 中已有这项设置。")
_UNDONE = Message("Undid the change to {file}.", "已撤销对 {file} 的修改。")
_NOTHING = Message("There is nothing to undo.", "没有可以撤销的修改。")
_WAY_BACK = Message("{done} Undo: {how}", "{done}撤销：{how}")
_CODE_ACTIONS = Message("code actions", "代码操作")


@dataclass(eq=False)
class Dismissal:
    saved: Saved
    #: The settings file, as the user is told of it.
    file: str
    #: Where it was made. The document itself is not kept, since it may be closed.
    uri: str
    version: int


class Dismissals:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._history: list[Dismissal] = []

    async def make(self, document: Document, save: Callable[[], Saved], done: Message) -> None:
        """`done` says what was saved, and has a field for the file."""
        saved = await asyncio.wrap_future(self._writer.submit(save))
        self._server.settings_changed()
        file = short_name(saved.path, document.root)
        if saved.before == saved.after:
            self._tell(_UNCHANGED.filled(file=file), document.uri)
            return
        dismissal = Dismissal(saved, file, document.uri, document.version)
        self._history.append(dismissal)
        done, can = done.filled(file=file), self._server.can
        if can.buttons:
            self._server.spawn(self._offer_buttons(dismissal, done), document.uri)
        else:
            how = can.undo_command or _CODE_ACTIONS
            self._tell(_WAY_BACK.filled(done=done, how=how), document.uri)

    async def _offer_buttons(self, dismissal: Dismissal, done: Message) -> None:
        window, language = self._server.window, self._server.language_for(dismissal.uri)
        buttons = [_UNDO, _OPEN] if self._server.can.shows_documents else [_UNDO]
        pressed = await window.offer(done, buttons, language)
        if pressed is _UNDO:
            await self.undo(dismissal)
        elif pressed is _OPEN:
            await window.open(dismissal.saved.path)

    def latest(self) -> Dismissal | None:
        return self._history[-1] if self._history else None

    async def undo(self, dismissal: Dismissal | None) -> None:
        if not dismissal or dismissal not in self._history:
            self._tell(_NOTHING)
            return
        self._history.remove(dismissal)
        try:
            await asyncio.wrap_future(self._writer.submit(dismissal.saved.undo))
        except SettingsError:
            self._history.append(dismissal)  # for another try, once the file is mended
            raise
        self._server.settings_changed()
        self._tell(_UNDONE.filled(file=dismissal.file), dismissal.uri)

    def _tell(self, message: Message, uri: str = "") -> None:
        language = self._server.language_for(uri)
        self._server.window.show(types.MessageType.Info, message, language)

    def finish(self) -> None:
        """Wait for what is being saved."""
        self._writer.shutdown()
