"""What the server does with each of the editor's requests and notifications."""

from functools import partial

from lsprotocol import types
from pygls.uris import from_fs_path

from zici.messages import language_of
from zici.settings.files import OWN_NAME, SHARED_NAME
from zici_server import commands
from zici_server.abilities import abilities_of
from zici_server.actions import Action, code_actions, undo_action
from zici_server.hover import hover
from zici_server.server import Server
from zici_server.workspace import SECTION


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.can = abilities_of(params)
    options = params.initialization_options
    # Editors send either all of their settings, or just ours.
    ls.configuration.initial = (
        options.get(SECTION, options) if isinstance(options, dict) else options
    )
    ls.configuration.language = language_of(params.locale)
    root = params.root_uri or (params.root_path and from_fs_path(params.root_path))
    ls.folders.change_folders([folder.uri for folder in params.workspace_folders or ()] or [root])
    kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    ls.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds if ls.can.action_literals else None)(_actions)


def _initialized(ls: Server, params: types.InitializedParams) -> None:
    ls.scheduler.warm_up()
    ls.spawn(ls.configuration.watch(ls.settings_changed))
    ls.folders.ask_for_settings()
    if ls.can.watches_files:
        watchers = [types.FileSystemWatcher(f"**/{name}") for name in (OWN_NAME, SHARED_NAME)]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watching = types.Registration("settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([watching]))


def _shutdown(ls: Server, params: None) -> None:
    ls.stop_work()


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    document = ls.new_document(params.text_document)
    ls.documents[document.uri] = document
    ls.scheduler.schedule(document)


def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if document := ls.documents.get(params.text_document.uri):
        for change in params.content_changes:
            document.change(change)
        document.version = params.text_document.version
        ls.scheduler.schedule(document, edited=True)


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if document := ls.documents.pop(params.text_document.uri, None):
        ls.scheduler.cancel(document.uri)
        ls.configuration.keep(other.folder for other in ls.documents.values())
        document.findings = []
        ls.publish(document)


def _configured(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    ls.folders.settings_changed(params.settings)


def _folders_changed(ls: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    added, removed = params.event.added, params.event.removed
    ls.folders.change_folders([new.uri for new in added], [old.uri for old in removed])
    for document in ls.documents.values():
        document.place_among(ls.folders.roots)
    ls.folders.ask_for_settings()
    ls.settings_changed()


def _files_changed(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    ls.settings_changed()


def _actions(ls: Server, params: types.CodeActionParams) -> list[Action]:
    document = ls.documents.get(params.text_document.uri)
    only = params.context.only
    if not document or (only and types.CodeActionKind.QuickFix not in only):
        return []
    offered = code_actions(document, params.range, ls.can)
    # With no Undo button, the way back is here until the text is next edited.
    last = ls.dismissals.latest()
    if last and not ls.can.buttons and (last.uri, last.version) == (document.uri, document.version):
        offered.append(undo_action(document, last.file, ls.can))
    return offered


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    document = ls.documents.get(params.text_document.uri)
    return hover(document, params.position, ls.can) if document else None


def register(server: Server) -> None:
    server.feature(types.INITIALIZE)(_initialize)
    server.feature(types.INITIALIZED)(_initialized)
    server.feature(types.SHUTDOWN)(_shutdown)
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(_configured)
    server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)(_folders_changed)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_files_changed)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    for command in commands.NAMES:
        server.command(command)(commands.handler_of(command))
    # These take the place of pygls's own, which would keep a second copy of each document.
    replace = server.protocol.fm.add_builtin_feature
    replace(types.TEXT_DOCUMENT_DID_OPEN, partial(_opened, server))
    replace(types.TEXT_DOCUMENT_DID_CHANGE, partial(_changed, server))
    replace(types.TEXT_DOCUMENT_DID_CLOSE, partial(_closed, server))
