"""What the editor has declared that it can do."""

from dataclasses import dataclass
from typing import Any

from lsprotocol import types

#: These show a message with buttons as a prompt, which takes the keyboard until it is answered.
_PROMPTING = ("neovim", "eglot", "helix")


@dataclass(frozen=True)
class Abilities:
    action_literals: bool = False
    preferred_actions: bool = False
    applies_edits: bool = False
    versioned_edits: bool = False
    code_links: bool = False
    markdown_hover: bool = False
    #: Most editors show a diagnostic's message beside the hover, or in it.
    hover_stands_alone: bool = False
    progress: bool = False
    buttons: bool = False
    #: The editor's own command for `zici.undo`, as the user types it.
    undo_command: str = ""
    shows_documents: bool = False
    answers_settings: bool = False
    watches_files: bool = False


def abilities_of(params: types.InitializeParams) -> Abilities:
    def declared(dotted: str) -> Any:
        found: Any = params.capabilities
        for name in dotted.split("."):
            found = found.get(name) if isinstance(found, dict) else getattr(found, name, None)
        return found

    editor = params.client_info.name.lower() if params.client_info else ""
    hover_formats = declared("text_document.hover.content_format") or ()
    return Abilities(
        action_literals=bool(declared("text_document.code_action.code_action_literal_support")),
        preferred_actions=bool(declared("text_document.code_action.is_preferred_support")),
        applies_edits=bool(declared("workspace.apply_edit")),
        versioned_edits=bool(declared("workspace.workspace_edit.document_changes")),
        code_links=bool(declared("text_document.publish_diagnostics.code_description_support")),
        markdown_hover=types.MarkupKind.Markdown in hover_formats,
        hover_stands_alone=editor == "neovim",
        progress=bool(declared("window.work_done_progress")),
        buttons=bool(declared("window.show_message")) and editor not in _PROMPTING,
        undo_command=str(declared("experimental.ziciUndoCommand") or ""),
        shows_documents=bool(declared("window.show_document.support")),
        answers_settings=bool(declared("workspace.configuration")),
        watches_files=bool(declared("workspace.did_change_watched_files.dynamic_registration")),
    )
