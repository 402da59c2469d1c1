"""The user's own replacements, such as 登陆账号 → 登录账号."""

import re
from collections.abc import Iterator
from functools import lru_cache

from zici.findings import Edit, Flag, Reason
from zici.pipeline.check import SentenceCheck
from zici.pipeline.options import Options

RULE = "replacement"
Pairs = frozenset[tuple[str, str]]


@lru_cache(16)
def _compiled(pairs: Pairs) -> tuple[re.Pattern[str], dict[str, str]]:
    table = {" ".join(old.split()): new for old, new in pairs}
    # A phrase in lower case is also found at the start of a sentence.
    for old, new in list(table.items()):
        table.setdefault(
            old[0].upper() + old[1:], new[:1].upper() + new[1:] if new.islower() else new
        )
    choices = "|".join(
        r"\s+".join(map(re.escape, old.split(" "))) for old in sorted(table, key=len, reverse=True)
    )
    not_inside_a_word = "(?<![A-Za-z0-9](?=[A-Za-z0-9]))"
    return re.compile(f"{not_inside_a_word}(?:{choices}){not_inside_a_word}"), table


def _shared(first: str, second: str) -> int:
    """The length of the start that they have in common."""
    differences = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def _edits(start: int, old: str, new: str) -> Iterator[Edit]:
    """Small edits, none of them empty, so that markup and wraps between them are kept."""
    words, new_words = list(re.finditer(r"\S+", old)), new.split()
    if len(words) == len(new_words) > 1:
        for word, new_word in zip(words, new_words, strict=True):
            yield from _edits(start + word.start(), word[0], new_word)
    elif len(old) == len(new) and not old.isascii():
        changes = enumerate(zip(old, new, strict=True), start)
        yield from (Edit(at, at + 1, b) for at, (a, b) in changes if a != b)
    elif old != new:
        head = min(_shared(old, new), len(old) - 1)
        tail = _shared(old[head + 1 :][::-1], new[head:][::-1])
        yield Edit(start + head, start + len(old) - tail, new[head : len(new) - tail])


def _flags(sentence: str, pairs: Pairs) -> Iterator[Flag]:
    pattern, table = _compiled(pairs)
    for match in pattern.finditer(sentence):
        old, (start, end) = match[0], match.span()
        new = table[" ".join(old.split())]
        # With 台 → 台湾, the 台 of 台湾 is already right.
        already = old in new and new in sentence[max(end - len(new), 0) : start + len(new)]
        if not already and (fix := tuple(_edits(start, old, new))):
            yield Flag(start, end, RULE, Reason(RULE, old, new), 1.0, (fix,))


class ReplacementCheck(SentenceCheck):
    def run(self, text: str, options: Options) -> list[Flag]:
        return list(_flags(text, options.replacements)) if options.replacements else []
