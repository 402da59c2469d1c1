"""Findings as the protocol's diagnostics and quick fixes."""

import re

from lsprotocol import types

from zici import Finding
from zici_server.documents import Document


def diagnostic(document: Document, finding: Finding) -> types.Diagnostic:
    return types.Diagnostic(
        range=document.positions.range(finding.start, finding.end),
        message=finding.message,
        severity=types.DiagnosticSeverity.Warning,
        code=finding.code,
        source="zici",
    )


def _on_one_line(text: str) -> str:
    return re.sub(r"\s*[\r\n][\s>]*", " " if text.isascii() else "", text)


def _edit(document: Document, edit: types.TextEdit, versioned: bool) -> types.WorkspaceEdit:
    if not versioned:
        return types.WorkspaceEdit(changes={document.uri: [edit]})
    target = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, [edit])])


def quick_fixes(document: Document, place: types.Range, versioned: bool) -> list[types.CodeAction]:
    """The fixes of the findings at a place, best first.

    A `versioned` edit is refused by the editor if the text changes while its menu is open.
    """
    start, end = document.span(place)
    touched = [f for f in document.findings if f.start <= end and start <= f.end]
    actions = []
    # Between two findings, the cursor is on the second.
    for finding in sorted(touched, key=lambda finding: finding.end == start):
        shown = diagnostic(document, finding)
        for rank, replacement in enumerate(finding.replacements):
            edit = types.TextEdit(shown.range, replacement)
            actions.append(
                types.CodeAction(
                    title=f"Change to “{_on_one_line(replacement)}”",
                    kind=types.CodeActionKind.QuickFix,
                    diagnostics=[shown],
                    is_preferred=rank == 0,
                    edit=_edit(document, edit, versioned),
                )
            )
    return actions
