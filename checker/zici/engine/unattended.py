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

_PARAGRAPH_END = re.compile(BREAK)
_CLAUSE_END = re.compile(f"[，。；！？、{BREAK}]|[,;!?]\\s|(?<=\\w)\\.\\s")
#: A file's name or a tag may hold commas, so it is also read as far as a space or a full stop.
_RUN_END = re.compile(f"[。！？\\s{BREAK}]")
_SENTENCE_MARKS = re.compile("[，。；！？、]")
#: Marks that join words into a path, a tag, a key, an identifier or a call.
_CODE = re.compile(
    r"[/\\#@_=$<>{}\[\]|~^&+`]|\*\S|\S\*|\.\d?[A-Za-z]|[A-Za-z:]\(|[A-Za-z]:\S|::"
    r"|[\u3400-\u9fff][-:(]\S|\S-[\u3400-\u9fff]"
)
#: Outside a sentence, these are a command as in `mkdir 名称`, a key, and a row of values.
_DATA = re.compile(r"(?:^|\s)[A-Za-z.][\w.-]*\s+[^\x00-\x7f]|\S:\s|,\S[^,]*,\S", re.ASCII)
_KEY = re.compile(r"[A-Za-z:]:\s")
#: A common command or an option, whose argument may be a whole sentence.
_COMMAND = re.compile(
    r"(?<![\w-])(?:cd|ls|mkdir|rm|mv|cp|touch|cat|echo|grep|git|tar|zip|--?[A-Za-z][\w-]*) ",
    re.ASCII,
)
_QUOTES = list(zip("“‘「『《〈", "”’」』》〉", strict=True))
_IN_APOSTROPHES = re.compile(r"(?<![A-Za-z])'(?:[^']|(?<=[A-Za-z])'(?=[A-Za-z]))*\Z")
#: Words that announce examples of mistakes, and labels such as "误：" before one.
_ABOUT_MISTAKES = re.compile(
    "[错錯别別]字|[误誤错錯][写寫作]|[写寫打][错錯]|[笔筆][误誤]|病句|[改纠糾][错錯]|勘[误誤]|易[错錯]"
    "|(?:[错錯][误誤]|正[确確])的?(?:[写寫]法|用法|示例|例句?)|[错錯]句|反例|改正|拼[写寫]"
    "|[找指]出[^。]{0,20}[错錯]|原文如此|[❌✗✘]|(?<![\\d ]) ?×|× ?(?![\\d ])"
    '|(?:[写寫]成|[应應][为為作])[“‘「『"：:]|[不别別勿][^，。]{0,20}[写寫]成'
    f"|(?:^|[\\s{BREAK}（(【])(?:[错錯]?[误誤]|[错錯]|wrong|incorrect|bad)[\\s]*[：:）)】{BREAK}]"
    r"|\b(?:typos?|misspell\w*|sic|collocations?|mistakes?|common errors)\b"
    r"|\b(?:don[’']t|do not|never) (?:say|write)\b",
    re.IGNORECASE,
)


class _Surroundings(NamedTuple):
    """What a reader sees on each side of a finding."""

    before: str
    after: str

    def within(self, end: re.Pattern[str]) -> _Surroundings:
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


def _looks_like_code(written: str, near: _Surroundings) -> bool:
    paragraph = near.within(_PARAGRAPH_END)
    if any(_CODE.search(paragraph.within(end).around(written)) for end in (_CLAUSE_END, _RUN_END)):
        return True
    if _SENTENCE_MARKS.search(paragraph.around(written)):
        return bool(_COMMAND.search(paragraph.within(_SENTENCE_MARKS).before))
    # The values of a key may be listed below it.
    above = near.within(_SENTENCE_MARKS).before
    return bool(_DATA.search(paragraph.around(written)) or _KEY.search(above))


def _is_quoted(near: _Surroundings) -> bool:
    """Marks that have a direction may be opened in an earlier paragraph."""
    before, after = near.within(_PARAGRAPH_END)
    return (
        any(near.before.rfind(opener) > near.before.rfind(closer) for opener, closer in _QUOTES)
        or any(before.count(opener) > before.count(closer) for opener, closer in _QUOTES)
        or any(after.count(closer) > after.count(opener) for opener, closer in _QUOTES[2:])
        or any(before.count(mark) % 2 for mark in '"＂')
        or bool(_IN_APOSTROPHES.search(before))
    )


def _is_contrasted(finding: Finding, near: _Surroundings) -> bool:
    """Whether the right form stands beside it. A single character is taken with its neighbour."""
    written, meant = finding.reason.written, finding.reason.meant
    beside = near.before[-CONTRAST:] + BREAK + near.after[:CONTRAST]
    changed = "".join(character for character in meant if character not in written)
    if changed and re.search(f"[（(【“「]{re.escape(changed)}[）)】”」]", beside):
        return True
    if len(meant) == 1:
        meant = near.before[-1:] + meant + near.after[:1]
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
        written = finding.reason.written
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
            and not _looks_like_code(written, near)
            and not _is_quoted(near)
            and not _is_contrasted(finding, near)
        ):
            sure.append(finding)
    return sure
