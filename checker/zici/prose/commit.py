"""Git commit messages: plain text, less the comments, the trailers and the diff."""

import re

from zici.prose import directives, plain
from zici.prose.blocks import Memory
from zici.prose.marks import BREAK

#: Git's own hints show its `core.commentChar`: it stands alone on a line, or before the scissors.
_COMMENT_CHARACTER = re.compile(r"^([#;@!$%^&|:])(?: -+ >8 -+)?\r?$", re.MULTILINE)
_SCISSORS = re.compile(r"^. -+ >8 -+\r?$", re.MULTILINE)
_TRAILER = r"[A-Za-z]+(?:-[A-Za-z]+)+: "  # such as Signed-off-by
#: Git finds the commit to squash into by these words.
_OTHER_SUBJECT = re.compile(r"^(?:fixup!|squash!|amend!|Revert|Reapply|Merge) .*", re.MULTILINE)


def _hidden(line: re.Match[str]) -> str:
    return directives.mark(line[0]).ljust(len(line[0]), BREAK)


def mask(text: str, memory: Memory) -> str:
    scissors = _SCISSORS.search(text)  # `git commit --verbose` puts the diff below these
    message = text[: scissors.end()] if scissors else text
    comment = re.escape((_COMMENT_CHARACTER.findall(message) or ["#"])[-1])
    message = re.sub(f"^(?:{comment}|{_TRAILER}).*", _hidden, message, flags=re.MULTILINE)
    return plain.mask(message.ljust(len(text), BREAK), memory)


def referable(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _OTHER_SUBJECT.finditer(text)] + plain.referable(text)
