"""Other orders for the words of a span. Most are two stretches that change places."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from zici.chinese.grammar.word_classes import SEPARABLE_VERBS

#: An object that goes before its verb needs one of these, as in 跟他见面.
_INTRODUCERS = "把跟从向给去"
#: The introducers are tried in a span of at most so many words.
_FEW_WORDS = 4
#: A duration that moves before an object may take 的, as in 看了一天的书.
_DURATIONS = ("小时", "分钟", "天", "年", "月", "星期")
#: The names of the `clues`, in their order.
CLUES = ("left_start", "left_end", "right_start", "right_end", "starts", "new_join", "old_join")


class Exchange(NamedTuple):
    """The text as written is these four in a row."""

    before: str
    left: str
    right: str
    after: str


def exchanges(old: str, new: str) -> Iterator[Exchange]:
    """Each way to read a new order as one exchange, from the widest. There may be none."""
    if sorted(old) != sorted(new) or old == new:
        return
    changed = [at for at in range(len(old)) if old[at] != new[at]]
    for start in range(changed[0] + 1):
        for end in range(len(old), changed[-1], -1):
            for middle in range(start + 1, end):
                if old[middle:end] + old[start:middle] == new[start:end]:
                    yield Exchange(old[:start], old[start:middle], old[middle:end], old[end:])


def _moves(words: list[str]) -> Iterator[str]:
    """A word or phrase moves to or from an end, or the two ends change places."""
    for low, middle, high in combinations(range(len(words) + 1), 3):
        if low == 0 or high == len(words):
            yield "".join(words[:low] + words[middle:high] + words[low:middle] + words[high:])
    for low, high in combinations(range(1, len(words)), 2):
        if low == 1 or high == len(words) - 1:
            yield "".join(words[high:] + words[low:high] + words[:low])


def _rotations(pieces: list[str]) -> list[str]:
    return ["".join(pieces[at:] + pieces[:at]) for at in range(1, len(pieces))]


def orders(words: list[str]) -> Iterator[str]:
    """Some come more than once."""
    written = "".join(words)
    yield from _rotations(list(written))
    yield from _moves(words)
    if written.startswith(SEPARABLE_VERBS):
        verb, noun, rest = written[0], written[1], written[2:]
        for at in range(1, len(rest) + 1):
            yield verb + rest[:at] + noun + rest[at:]
        yield f"{verb}{rest}的{noun}"
        yield f"把{noun}{verb}{rest}"
    if written.endswith(_DURATIONS):
        yield "".join([*words[1:], "的", words[0]])
    if len(words) <= _FEW_WORDS:
        if words[0] == "把":
            yield from _rotations(words[1:])
        else:
            yield from (first + order for order in _rotations(words) for first in _INTRODUCERS)


def clues(old: str, new: str) -> list[str]:
    """The characters at the edges of what moves. Learners misplace the same few words."""
    if (exchange := next(exchanges(old, new), None)) is None:
        left, right = old, new
    else:
        _, left, right, _ = exchange
    edges = left[0], left[-1], right[0], right[-1]
    pairs = left[0] + right[0], left[0] + right[-1], left[-1] + right[0]
    exchanged = "" if exchange else "?"
    return [f"{exchanged}{number}{clue}" for number, clue in enumerate((*edges, *pairs))]
