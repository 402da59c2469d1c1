"""A finding as the page shows it."""

from zici import Finding
from zici.reports.explanations import choices, comparison, lesson, meanings
from zici.reports.wording import translated
from zici.rules import RULES


def card(finding: Finding, language: str) -> dict[str, object]:
    rule, written = RULES[finding.rule], finding.reason.written
    fixes = zip(choices(finding, language), finding.replacements, strict=True)
    return {
        "rule": finding.rule,
        "summary": translated(rule.summary, language),
        "message": finding.message,
        "notes": [*meanings(finding), *lesson(finding, language)],
        "misspelling": rule.misspelling,
        "comparison": comparison(finding, language),
        "context": finding.context._asdict(),
        "fixes": [{"label": label, "text": text} for label, text in fixes],
        # Accepting 的 or 在 or 了解 would silence it everywhere.
        "word": written if len(written) > 1 and rule.misspelling else None,
    }
