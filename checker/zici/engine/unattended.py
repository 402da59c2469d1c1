"""Which fixes may be made without asking. When in doubt, a finding is only reported."""

import re
from typing import NamedTuple

from zici.findings import Finding
from zici.prose import mask, referable
from zici.prose.marks import BREAK, HIDDEN, OBJECT
from zici.rules import RULES

#: How far before and after a finding its surroundings are read, in characters of the source.
BEFORE, AFTER = 500, 200
#: A right spelling this near to the wrong one, in visible characters, is probably set against it.
CONTRAST = 30

_CLAUSE_END = re.compile(f"[，。；！？、{BREAK}]|[,;!?]\\s|(?<=\\w)\\.\\s")
_SENTENCE_MARKS = re.compile("[，。；！？、]")
#: Marks that join words into a path, a tag, a key, an identifier or a call.
_CODE = re.compile(
    r"[/\\#@_=$<>{}\[\]|~^&+`]|\*\S|\S\*|\.[A-Za-z]|[A-Za-z:]\(|[A-Za-z]:\S|::"
    r"|[\u3400-\u9fff][-:(]\S|\S-[\u3400-\u9fff]"
)
#: As in `mkdir 名称`.
_COMMAND = re.compile(r"(?:^|\s)[A-Za-z.][\w.-]*\s+[^\x00-\x7f]", re.ASCII)
_QUOTES = list(zip("“‘「『《〈", "”’」』》〉", strict=True))
_IN_APOSTROPHES = re.compile(r"(?<![A-Za-z])'(?:[^']|(?<=[A-Za-z])'(?=[A-Za-z]))*\Z")
#: Words that announce examples of mistakes, and labels such as "误：" before one.
_ABOUT_MISTAKES = re.compile(
    "[错錯别別]字|[误誤错錯][写寫作]|[写寫打][错錯]|[笔筆][误誤]|病句|[改纠糾][错錯]|勘[误誤]|易[错錯]"
    "|(?:[错錯][误誤]|正[确確])的?(?:[写寫]法|用法|示例|例句?)|[写寫]成|[应應][为為作]|[❌✗✘]"
    f"|(?:^|[\\s{BREAK}（(【])(?:[错錯]?[误誤]|[错錯]|wrong|incorrect|bad)[\\s]*[：:）)】{BREAK}]"
    r"|\b(?:typos?|misspell\w*|sic|collocations?|common (?:mistakes|errors))\b"
    r"|\b(?:don[’']t|do not|never) (?:say|write)\b",
    re.IGNORECASE,
)


class _Surroundings(NamedTuple):
    """What a reader sees on each side of a finding."""

    before: str
    after: str

    def within(self, end: re.Pattern[str]) -> "_Surroundings":
        return _Surroundings(end.split(self.before)[-1], end.split(self.after, 1)[0])

    def around(self, middle: str) -> str:
        return self.before + middle + self.after


def _visible(source: str, masked: str, start: int, end: int) -> str:
    """An address or a path reads as a slash, since nothing marks where it ends."""

    def stand_in(match: re.Match[str]) -> str:
        first = source[start + match.start()]
        return "/" if first.isalnum() or first in "./~" else OBJECT

    seen = re.sub(OBJECT, stand_in, masked[start:end]).replace(HIDDEN, "")
    return re.sub(f"{BREAK}+", BREAK, seen)


def _looks_like_code(written: str, paragraph: _Surroundings) -> bool:
    clause = paragraph.within(_CLAUSE_END).around(written)
    if _CODE.search(clause):
        return True
    return bool(_COMMAND.search(clause)) and not _SENTENCE_MARKS.search(paragraph.around(written))


def _is_quoted(paragraph: _Surroundings) -> bool:
    before, after = paragraph
    return (
        any(before.count(opener) > before.count(closer) for opener, closer in _QUOTES)
        or any(after.count(closer) > after.count(opener) for opener, closer in _QUOTES[2:])
        or before.count('"') % 2 == 1
        or bool(_IN_APOSTROPHES.search(before))
    )


def _is_contrasted(finding: Finding, near: _Surroundings) -> bool:
    """Whether the right form stands beside it. A single character is taken with its neighbour."""
    meant = finding.reason.meant
    if len(meant) == 1:
        meant = near.before[-1:] + meant + near.after[:1]
    beside = near.before[-CONTRAST:] + BREAK + near.after[:CONTRAST]
    return len(meant) > 1 and meant.lower() in beside.lower()


def sure_findings(source: str, syntax: str, findings: list[Finding], least: float) -> list[Finding]:
    """Those whose first fix changes only running prose, and has at least this confidence."""
    if not any(finding.confidence >= least for finding in findings):
        return []
    masked, is_name = mask(source, syntax), bytearray(len(source))
    for start, end in referable(source, syntax):
        is_name[start:end] = b"\1" * (end - start)
    sure, last_example = [], None
    for finding in findings:
        start, end = finding.start, finding.end
        near = _Surroundings(
            _visible(source, masked, max(start - BEFORE, 0), start),
            _visible(source, masked, end, end + AFTER),
        )
        written, paragraph = finding.reason.written, near.within(re.compile(BREAK))
        # A list of examples goes on for as long as they keep coming.
        follows_example = last_example is not None and start - last_example < BEFORE
        if follows_example or _ABOUT_MISTAKES.search(near.around(written)):
            last_example = end
        elif (
            finding.confidence >= least
            and finding.replacements
            and RULES[finding.rule].misspelling
            and not finding.may_be_meant
            and not any(is_name[start:end])
            and not _looks_like_code(written, paragraph)
            and not _is_quoted(paragraph)
            and not _is_contrasted(finding, near)
        ):
            sure.append(finding)
    return sure
