from zici.prose import mask
from zici.prose.marks import HIDDEN, OBJECT
from zici.prose.sentences import sentences


def read(text, syntax):
    found = sentences(mask(text, syntax))
    return [sentence.replace(HIDDEN, "").replace(OBJECT, "□").strip() for _, sentence in found]


def corrected(text, findings):
    for finding in reversed(findings):
        assert text[finding.start : finding.end] == finding.text
        text = text[: finding.start] + finding.replacements[0] + text[finding.end :]
    return text
