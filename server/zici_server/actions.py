"""Findings as the protocol's diagnostics and code actions."""

from collections.abc import Iterator
from typing import Any

from lsprotocol import types

from zici import Finding
from zici.messages import Message
from zici.reports.wording import fix_title, translated
from zici.rules import RULES
from zici.rules.page import WEB_PAGE
from zici_server.abilities import Abilities
from zici_server.documents import Document

ADD_WORD, IGNORE, SWITCH_OFF = "zici.addWord", "zici.ignoreFinding", "zici.switchOffRule"
APPLY_FIX, UNDO, OPEN_SETTINGS = "zici.applyFix", "zici.undo", "zici.openSettings"

Action = types.CodeAction | types.Command

_ADD = {
    "project": Message("Add “{text}” to the project's words", "将“{text}”加入项目词表"),
    "personal": Message("Add “{text}” to my words", "将“{text}”加入个人词表"),
}
_IGNORE = Message("Ignore this finding", "忽略此处")
_SWITCH_OFF = Message("Switch off {rule}", "关闭规则 {rule}")
_UNDO = Message("Undo the change to {file}", "撤销对 {file} 的修改")
_RULES_PAGE = WEB_PAGE.as_uri()
_QUICK_FIX = types.CodeActionKind.QuickFix


def diagnostic(document: Document, finding: Finding, can: Abilities) -> types.Diagnostic:
    link = types.CodeDescription(f"{_RULES_PAGE}#{finding.rule}") if can.code_links else None
    return types.Diagnostic(
        range=document.positions.range(finding.start, finding.marked_end),
        message=finding.message,
        severity=types.DiagnosticSeverity[document.settings.severity.capitalize()],
        code=finding.code,
        code_description=link,
        source="zici",
    )


def workspace_edit(
    document: Document, start: int, end: int, new: str, can: Abilities
) -> types.WorkspaceEdit:
    """A versioned edit is refused by the editor if the text changes while its menu is open."""
    edit = types.TextEdit(document.positions.range(start, end), new)
    if not can.versioned_edits:
        return types.WorkspaceEdit(changes={document.uri: [edit]})
    target = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, [edit])])


def _fixes(document: Document, finding: Finding, can: Abilities) -> Iterator[Action]:
    """An editor that takes only commands gets the edit when it runs one."""
    shown = diagnostic(document, finding, can)
    for rank, (new, seen) in enumerate(zip(finding.replacements, finding.previews, strict=True)):
        title = fix_title(finding.reason.written, seen, document.settings.language)
        if can.action_literals:
            edit = workspace_edit(document, finding.start, finding.end, new, can)
            preferred = rank == 0 if can.preferred_actions else None
            yield types.CodeAction(title, _QUICK_FIX, [shown], is_preferred=preferred, edit=edit)
        elif can.applies_edits:
            arguments = [document.uri, document.version, finding.start, finding.end, new]
            yield types.Command(title=title, command=APPLY_FIX, arguments=arguments)


def _dismissals(document: Document, finding: Finding, can: Abilities) -> Iterator[Action]:
    shown = [diagnostic(document, finding, can)]

    def action(title: Message, command: str, *values: str) -> Action:
        return _running(document, title, command, [document.uri, *values], shown, can)

    word = finding.reason.written
    # Accepting 的 or 在 or 了解 would silence it everywhere.
    if len(word) > 1 and RULES[finding.rule].misspelling:
        for scope in ["project", "personal"] if document.folder else ["personal"]:
            yield action(_ADD[scope].filled(text=word), ADD_WORD, word, scope)
    yield action(_IGNORE, IGNORE, *finding.context)
    yield action(_SWITCH_OFF.filled(rule=finding.rule), SWITCH_OFF, finding.rule)


def _running(
    document: Document,
    title: Message,
    command: str,
    arguments: list[Any],
    diagnostics: list[types.Diagnostic] | None,
    can: Abilities,
) -> Action:
    """An action that runs one of the server's commands."""
    words = translated(title, document.settings.language)
    bare = types.Command(title=words, command=command, arguments=arguments)
    if not can.action_literals:
        return bare
    return types.CodeAction(words, _QUICK_FIX, diagnostics, command=bare)


def undo_action(document: Document, file: str, can: Abilities) -> Action:
    return _running(document, _UNDO.filled(file=file), UNDO, [], None, can)


def code_actions(document: Document, place: types.Range, can: Abilities) -> list[Action]:
    """The fixes of the findings at a place, best first, and then the ways to dismiss them."""
    start, end = document.span(place)
    touched = [f for f in document.findings if f.start <= end and start <= f.marked_end]
    # Between two findings, the cursor is on the second.
    touched.sort(key=lambda finding: finding.marked_end == start)
    fixes = [fix for finding in touched for fix in _fixes(document, finding, can)]
    return fixes + [way for finding in touched for way in _dismissals(document, finding, can)]
