"""The hover on a finding: what was written beside what was meant, and why."""

import re

from lsprotocol import types

from zici import Finding
from zici.messages import Message
from zici.reports.explanations import comparison, lesson, meanings
from zici.reports.wording import translated
from zici_server.abilities import Abilities
from zici_server.documents import Document

#: A missing word is shown between this many characters on each side.
_AROUND = 4
_GAP = "＿"
_CONFIDENCE = Message("Confidence: {share:.0%}", "把握：{share:.0%}")


class _Plain:
    kind = types.MarkupKind.PlainText

    def text(self, text: str) -> str:
        return text

    def strong(self, text: str) -> str:
        return text


class _Markdown(_Plain):
    kind = types.MarkupKind.Markdown

    def text(self, text: str) -> str:
        """Markdown that shows just this text."""
        return re.sub(r"[&*<>\[\\\]_`|~$@]|^[#+-]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)

    def strong(self, text: str) -> str:
        return f"**{self.text(text)}**"


def _heading(finding: Finding, language: str, style: _Plain) -> str:
    written, meant = comparison(finding, language)
    before = after = ""
    if not written:
        written = _GAP
        before = style.text(finding.context.before[-_AROUND:])
        after = style.text(finding.context.after[:_AROUND])
    heading = before + style.text(written) + after
    if meant:
        heading += f" → {before}{style.strong(meant)}{after}"
    return heading


def hover(document: Document, position: types.Position, can: Abilities) -> types.Hover | None:
    at = document.positions.offset(position)
    finding = next((f for f in document.findings if f.start <= at < f.marked_end), None)
    if not finding:
        return None
    language = document.settings.language
    style = _Markdown() if can.markdown_hover else _Plain()
    paragraphs = [_heading(finding, language, style)]
    if can.hover_stands_alone:
        paragraphs.append(style.text(finding.message))
    paragraphs += map(style.text, (*meanings(finding), *lesson(finding, language)))
    if finding.confidence < 1:
        confidence = _CONFIDENCE.filled(share=min(finding.confidence, 0.99))
        paragraphs.append(translated(confidence, language))
    place = document.positions.range(finding.start, finding.marked_end)
    return types.Hover(types.MarkupContent(style.kind, "\n\n".join(paragraphs)), place)
