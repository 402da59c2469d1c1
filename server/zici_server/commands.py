"""The commands that editors run through `workspace/executeCommand`."""

from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from zici import SettingsError
from zici.findings import Context
from zici.messages import Message
from zici.rules import RULES
from zici_server import actions
from zici_server.documents import Document
from zici_server.server import Server
from zici_server.settings_files import file_for, file_to_open

NAMES = (
    actions.ADD_WORD,
    actions.IGNORE,
    actions.SWITCH_OFF,
    actions.UNDO,
    actions.OPEN_SETTINGS,
    actions.APPLY_FIX,
)

_ADDED = Message("Added “{word}” to {file}.", "已将“{word}”加入 {file}。")
_IGNORED = Message("Ignored this finding in {file}.", "已在 {file} 中忽略此处。")
_SWITCHED_OFF = Message("Switched off {rule} in {file}.", "已在 {file} 中关闭规则 {rule}。")
_KEPT_ON = Message(
    "the editor's own settings keep {rule} switched on", "编辑器自己的设置仍然开启着规则 {rule}"
)
_WHERE = Message("The settings are in {path}", "设置文件是 {path}")
_OUTDATED = Message("the text has changed; choose the fix again", "文字已有改动，请重新选择修改")


async def _add_word(server: Server, document: Document, word: str, scope: str) -> None:
    from zici.settings.edits import add_word  # its libraries would delay the start

    path = file_for(document.folder if scope == "project" else None, document.root)
    await server.dismissals.make(document, lambda: add_word(path, word), _ADDED.filled(word=word))


async def _ignore(server: Server, document: Document, context: Context) -> None:
    from zici.settings.edits import ignore_finding

    path = file_for(document.folder, document.root)
    await server.dismissals.make(document, lambda: ignore_finding(path, context), _IGNORED)


async def _switch_off(server: Server, document: Document, rule: str) -> None:
    from zici.settings.edits import switch_off

    path, done = file_for(document.folder, document.root), _SWITCHED_OFF.filled(rule=rule)
    await server.dismissals.make(document, lambda: switch_off(path, rule), done)
    settings, _ = server.configuration.settings(document.folder, document.root)
    if settings.rules.get(rule):
        raise SettingsError(_KEPT_ON.filled(rule=rule))


async def _open_settings(server: Server, document: Document, scope: str) -> None:
    path = file_to_open(document.folder if scope == "project" else None, document.root)
    if server.can.shows_documents:
        await server.window.open(path)
    else:
        language = server.language_for(document.uri)
        server.window.show(types.MessageType.Info, _WHERE.filled(path=path), language)


async def _apply_fix(
    server: Server, uri: str, version: int, start: int, end: int, new: str
) -> None:
    document = server.documents.get(uri)
    if not document or document.version != version:
        server.warn(_OUTDATED, uri)
        return
    if not 0 <= start <= end <= len(document.text):
        raise JsonRpcInvalidParams("The fix lies outside the text")
    edit = actions.workspace_edit(document, start, end, new, server.can)
    asking = types.ApplyWorkspaceEditParams(edit)
    server.spawn(server.protocol.ask(types.WORKSPACE_APPLY_EDIT, asking))


def _work(server: Server, call: list[Any]) -> Awaitable[None]:
    """`call` is a command's name, and then its arguments."""
    match call:
        case [actions.ADD_WORD, str(uri), str(word), "project" | "personal" as scope]:
            return _add_word(server, server.document_at(uri), word, scope)
        case [actions.IGNORE, str(uri), str(text), str(before), str(after)]:
            return _ignore(server, server.document_at(uri), Context(text, before, after))
        case [actions.SWITCH_OFF, str(uri), str(rule)] if rule in RULES:
            return _switch_off(server, server.document_at(uri), rule)
        case [actions.UNDO]:
            return server.dismissals.undo(server.dismissals.latest())
        case [actions.OPEN_SETTINGS, str(uri), "project" | "personal" as scope]:
            return _open_settings(server, server.document_at(uri), scope)
        case [actions.APPLY_FIX, str(uri), int(version), int(start), int(end), str(new)]:
            return _apply_fix(server, uri, version, start, end, new)
    raise JsonRpcInvalidParams(f"{call[0]} cannot take the arguments {call[1:]!r:.80}")


def handler_of(command: str) -> Callable[..., Awaitable[None]]:
    async def handler(ls: Server, *arguments: Any) -> None:
        work = _work(ls, [command, *arguments])
        await ls.reporting(work, uri=arguments[0] if arguments else "")

    return handler
