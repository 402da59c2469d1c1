"""A notation for sentence patterns, which compiles to a regular expression over marked words.

Han characters match whole words, and a capital letter matches what `CLASSES` or `PHRASES` says.
`^` and `$` are the ends of a clause. Square brackets hold the parts that a rule rewrites, and
parentheses only group. All else is as in a regular expression.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from zici.chinese.grammar.spans import Kind

#: The letters of `words.py` that each capital stands for.
CLASSES = {
    "A": "a",  # adjective
    "D": "d",  # adverb
    "F": "f",  # 上, 里
    "G": "g",  # 很, 非常
    "I": "w",  # question word
    "J": "h",  # noun for a person
    "K": "k",  # 这, 那
    "M": "m",  # digit
    "N": "nhls",  # noun
    "O": "o",  # modal verb
    "P": "r",  # pronoun
    "Q": "q",  # measure word
    "S": "s",  # name of a place
    "U": "n",  # noun for a thing
    "V": "v",  # verb
    "W": "a-wyz",  # any word
    "Y": "ls",  # noun for a place
    "Z": "t",  # time word
}
PHRASES = {
    "T": "(Z | (上|下|这) 个? (星期|月))",  # a time
    "H": "((P 的?)? J | P)",  # a person
    "X": "((P 的?)? ((K M* | M+) Q)? (A 的?)? N{1,2} | P | 它)",  # a noun phrase
    "L": "(((K|M) Q)? Y{1,2} F? | (K Q)? U F)",  # a place
    "C": "(完|好|开|掉|走|懂|错|坏|破|光|干净|清楚|上|下来|出来|起来|回来|出去)",  # a result
    "E": "(M+ (个 半? (小时|月|星期|钟头) | 小时 | 分钟 | 年 | 天))",  # a length of time
    "B": "(T* (M+ 点 半?) | T+)",  # a point in time
}
_WORD_END = "(?![^a-z])"
_SYMBOLS = {
    "[": "(",
    "]": ")",
    "(": "(?:",
    " ": "",
    "^": "(?<![^，；：,;“])",
    "$": "(?=x)",
    "，": "x[，,]",
    "。": "x。",
    "？": "x[？?]",
}
_TOKEN = re.compile(r"\(\?<!.*?\)|\(\?[=!]|[\u4e00-\u9fff]+|.")


def _translated(found: re.Match[str]) -> str:
    token = found[0]
    if token in PHRASES:
        return _TOKEN.sub(_translated, PHRASES[token])
    if token in CLASSES:
        return f"(?:[{CLASSES[token]}][^a-z]+{_WORD_END})"
    if token.isalpha():
        return f"(?:[a-z]{'[a-z]?'.join(token)}{_WORD_END})"
    return _SYMBOLS.get(token, token)


@dataclass(frozen=True)
class Rule:
    """One way to get a pattern wrong."""

    kind: Kind
    #: A regular expression that the plain text must hold. It only saves time.
    clue: str
    pattern: str
    #: What may be written for the bracketed parts, between spaces. {0} is the first part.
    written: str = ""
    #: A factor on how often the rule is used.
    weight: float = 1

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(_TOKEN.sub(_translated, self.pattern))


def wrong(clue: str, pattern: str, written: str, weight: float = 1) -> Rule:
    return Rule(Kind.S, clue, pattern, written, weight)


def extra(clue: str, pattern: str, written: str, weight: float = 1) -> Rule:
    return Rule(Kind.R, clue, pattern, written, weight)


def missing(clue: str, pattern: str, weight: float = 1) -> Rule:
    return Rule(Kind.M, clue, pattern, "", weight)


def moved(clue: str, pattern: str, written: str = "{1}{0}", weight: float = 1) -> Rule:
    """Two parts change places. As in the CGED sets, the span covers both."""
    return Rule(Kind.W, clue, pattern, written, weight)
