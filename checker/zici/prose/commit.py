"""Git commit messages: plain text, less the comments, the trailers and the diff."""

import re

from zici.prose import directives, plain
from zici.prose.blocks import Memory
from zici.prose.marks import BREAK

_UNCHECKED = re.compile(
    r"""
      ^.\ -+\ >8\ -+(?s:.*)  # what `git commit --verbose` adds
    | ^[\#;](?!\w).*
    | ^[A-Za-z]+(?:-[A-Za-z]+)+:\ .*  # a trailer, such as Signed-off-by
    """,
    re.MULTILINE | re.VERBOSE,
)


def mask(text: str, memory: Memory) -> str:
    text = _UNCHECKED.sub(lambda match: directives.mark(match[0]).ljust(len(match[0]), BREAK), text)
    return plain.mask(text, memory)
