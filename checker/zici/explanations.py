"""What was written beside what was meant, with readings that show why they were confused."""

from zici.archives import model_folder
from zici.chinese.pinyin import compared
from zici.chinese.script import HAN
from zici.findings import Finding


def comparison(finding: Finding) -> tuple[str, str]:
    """Such as ("高心 gāo xīn", "高兴 gāo xìng"). English has no readings."""
    _, written, meant, _ = finding.reason
    if not HAN.fullmatch(written + meant):
        return written, meant
    own, right = compared(written, meant, model_folder())
    return f"{written} {own}", f"{meant} {right}".strip()
