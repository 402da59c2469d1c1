"""What was written beside what was meant, with readings that show why they were confused."""

from zici.chinese.pinyin import compared
from zici.chinese.script import HAN
from zici.findings import Finding
from zici.inference.archives import model_folder
from zici.reports.messages import say
from zici.settings import GRAMMAR_RULES


def choices(finding: Finding, language: str) -> list[str]:
    """Each fix as a reader would see it."""
    return [reading or say("deletion", language) for reading in finding.readings]


def comparison(finding: Finding, language: str) -> tuple[str, str]:
    """Such as ("高心 gāo xīn", "高兴 gāo xìng"). Only a slip in Chinese has readings."""
    _, written, meant, _ = finding.reason
    if finding.rule in GRAMMAR_RULES or not HAN.fullmatch(written + meant):
        return written, meant or "".join(choices(finding, language)[:1])
    own, right = compared(written, meant, model_folder())
    return f"{written} {own}", f"{meant} {right}".strip()
