"""What was written beside what was meant, with readings, meanings or the point of grammar."""

from zici.chinese.glosses import glosses
from zici.chinese.pinyin import compared
from zici.chinese.script import HAN
from zici.findings import Finding
from zici.inference.models import model_files
from zici.messages import Message
from zici.reports.wording import translated
from zici.rules import RULES
from zici.rules.points import POINTS


def choices(finding: Finding, language: str) -> list[str]:
    """Each fix as a reader would see it."""
    deletion = translated(Message("(delete)", "（删除）"), language)
    return [preview or deletion for preview in finding.previews]


def is_chinese_grammar(finding: Finding) -> bool:
    return finding.rule in ("zh-wording", "zh-redundant", "zh-missing", "zh-order")


def further_choices(finding: Finding, language: str) -> list[str]:
    """Those after the first that are fit to hand to a learner. Grammar's are too often wrong."""
    return [] if is_chinese_grammar(finding) else choices(finding, language)[1:]


def lesson(finding: Finding, language: str) -> list[str]:
    """The pattern and an example, if the finding names a point of grammar."""
    if not (point := POINTS.get(finding.reason.kind)):
        return []
    lines = (
        Message("Pattern: {pattern}", "格式：{pattern}", pattern=point.pattern),
        Message("Example: {example}", "例如：{example}", example=point.example),
    )
    return [translated(line, language) for line in lines]


def meanings(finding: Finding) -> list[str]:
    """A line for each of two Chinese words that were confused, if both are common."""
    _, written, meant, _ = finding.reason
    if finding.rule not in ("zh-selection", "zh-wording"):
        return []
    found = {word: glosses(word, model_files()) for word in (written, meant)}
    if not all(found.values()):
        return []
    return [
        f"{word} " + " · ".join(f"{pinyin}: {meaning}" for pinyin, meaning in readings)
        for word, readings in found.items()
    ]


def comment(finding: Finding, language: str) -> list[str]:
    """The lines of a comment in the margin, beside a tracked change that makes the first fix."""
    lines = [finding.message, *lesson(finding, language)]
    if others := further_choices(finding, language):
        also = Message("Or: {others}", "也可以改为：{others}", others=" / ".join(others))
        lines.append(translated(also, language))
    return lines


def comparison(finding: Finding, language: str) -> tuple[str, str]:
    """Such as ("高心 gāo xīn", "高兴 gāo xìng"). Only a slip in Chinese has readings."""
    _, written, meant, _ = finding.reason
    if not RULES[finding.rule].misspelling or not HAN.fullmatch(written + meant):
        return written, meant or "".join(choices(finding, language)[:1])
    own, right = compared(written, meant, model_files())
    return f"{written} {own}", f"{meant} {right}".strip()
