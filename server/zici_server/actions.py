"""Findings as the protocol's diagnostics, hovers and code actions."""

import re
from importlib.resources import files
from pathlib import Path

from lsprotocol import types

from zici import Finding
from zici.messages import Message
from zici.reports.explanations import comparison
from zici.reports.wording import fix_title, translated
from zici.rules import RULES
from zici_server.commands import ADD_WORD, IGNORE, SWITCH_OFF
from zici_server.documents import Document

_ADD = {
    "project": Message("Add “{text}” to the project's words", "将“{text}”加入项目词表"),
    "personal": Message("Add “{text}” to my words", "将“{text}”加入个人词表"),
}
_RULES_PAGE = Path(str(files("zici") / "rules.md")).as_uri()


def diagnostic(document: Document, finding: Finding) -> types.Diagnostic:
    return types.Diagnostic(
        range=document.positions.range(finding.start, finding.marked_end),
        message=finding.message,
        severity=types.DiagnosticSeverity[document.settings.severity.capitalize()],
        code=finding.code,
        code_description=types.CodeDescription(f"{_RULES_PAGE}#{finding.code}"),
        source="zici",
    )


def _as_text(text: str) -> str:
    """Markdown that shows just this text."""
    return re.sub(r"[&*<>\[\\\]_`|~$@]|^[#+-]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)


def hover(document: Document, position: types.Position, markdown: bool) -> types.Hover | None:
    at = document.positions.offset(position)
    finding = next((f for f in document.findings if f.start <= at < f.marked_end), None)
    if not finding:
        return None
    written, meant = comparison(finding, document.settings.language)
    confidence = Message(
        "Confidence: {share:.0%}", "把握：{share:.0%}", share=min(finding.confidence, 0.99)
    )
    sure = translated(confidence, document.settings.language)
    notes = [finding.message, *[sure] * (finding.confidence < 1)]
    if markdown:
        sides = filter(None, (_as_text(written), meant and f"**{_as_text(meant)}**"))
        lines, kind = [" → ".join(sides), *map(_as_text, notes)], types.MarkupKind.Markdown
    else:
        lines = [" → ".join(filter(None, (written, meant))), *notes]
        kind = types.MarkupKind.PlainText
    place = document.positions.range(finding.start, finding.marked_end)
    return types.Hover(types.MarkupContent(kind, "\n\n".join(filter(None, lines))), place)


def _edit(document: Document, edit: types.TextEdit, versioned: bool) -> types.WorkspaceEdit:
    if not versioned:
        return types.WorkspaceEdit(changes={document.uri: [edit]})
    target = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, [edit])])


def _commands(document: Document, finding: Finding) -> list[types.Command]:
    language, word, uri = document.settings.language, finding.reason.written, document.uri
    scopes = ["project", "personal"] if document.folder else ["personal"]
    if len(word) <= 1 or not RULES[finding.rule].misspelling:
        scopes = []  # accepting 的 or 在 or 了解 would silence it everywhere
    offers = [(_ADD[s].filled(text=word), ADD_WORD, (word, s)) for s in scopes]
    return [
        types.Command(title=translated(title, language), command=command, arguments=[uri, *values])
        for title, command, values in [
            *offers,
            (Message("Ignore this finding", "忽略此处"), IGNORE, finding.context),
            (
                Message("Switch off {rule}", "关闭规则 {rule}", rule=finding.rule),
                SWITCH_OFF,
                (finding.rule,),
            ),
        ]
    ]


def code_actions(document: Document, place: types.Range, versioned: bool) -> list[types.CodeAction]:
    """The fixes of the findings at a place, best first, and then the ways to dismiss them.

    A `versioned` edit is refused by the editor if the text changes while its menu is open.
    """
    start, end = document.span(place)
    touched = [f for f in document.findings if f.start <= end and start <= f.marked_end]
    fixes, dismissals, quick = [], [], types.CodeActionKind.QuickFix
    # Between two findings, the cursor is on the second.
    for finding in sorted(touched, key=lambda finding: finding.marked_end == start):
        shown = diagnostic(document, finding)
        changed = document.positions.range(finding.start, finding.end)
        for rank, (new, seen) in enumerate(
            zip(finding.replacements, finding.readings, strict=True)
        ):
            title = fix_title(finding.reason.written, seen, document.settings.language)
            edit = _edit(document, types.TextEdit(changed, new), versioned)
            fixes.append(types.CodeAction(title, quick, [shown], is_preferred=rank == 0, edit=edit))
        for command in _commands(document, finding):
            dismissals.append(types.CodeAction(command.title, quick, [shown], command=command))
    return fixes + dismissals
