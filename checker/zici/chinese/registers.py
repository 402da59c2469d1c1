"""Stretches in Han characters that are not modern Mandarin, which is all that the models know."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zici.chinese.lexicon import Lexicon
from zici.chinese.script import HAN

_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
#: Chinese that quotes a Japanese word has a smaller share of kana than this.
JAPANESE_SHARE = 0.25
_NEVER_JAPANESE = re.compile("[们这吗呢吧很你她么們這嗎麼]")
_STRETCH = re.compile('[^“”‘’「」『』"（）()《》：:]+')
_CLAUSE = re.compile("[^，,；;]+")
_QUOTATION = re.compile("“[^“”]*”|「[^「」]*」|《[^《》]*》|（[^（）]*）")
_QUOTES = tuple('“‘「『"')
_CANTONESE = re.compile("[嘅咗喺啲佢冇嚟哋嘢嗰]|唔(?![，。…！唔])")
_NEVER_CANTONESE = re.compile("[们这吗很她]|没有|什么")
_MODERN = re.compile(
    "[的了们这吗呢吧很个些着把她它你么啊]|[就还都也不但]是|[没还]有|[可所]以|因为|可能|已经"
)
#: Words that modern prose hardly uses, and words that it uses much less.
_CLASSICAL = re.compile(
    "[曰矣焉哉兮吾汝弗孰]|(?<![几似在合外热])乎(?![乎其])|也(?=[，。；！？]|$)|[于於]斯|不亦"
)
_LITERARY = re.compile("之(?![一间后前中下上外内类所])|[而其者则乃于以亦勿莫无不]")
LITERARY_SHARE = 0.2
#: The most characters in a classical clause, on average.
CLAUSE = 10
#: Classical words have one character. Text is modern if this share of it is in longer words that
#: have at least this log probability today.
MODERN_SHARE, EVERYDAY_WORD = 1 / 3, -10.0


class Stretch(NamedTuple):
    places: range
    #: Whether only its form says so. An ordinary sentence can have the form of verse by chance.
    guessed: bool = False


def _fits(text: str, encoding: str) -> bool:
    han = "".join(HAN.findall(text))
    return len(han.encode(encoding, "ignore")) == 2 * len(han)


def _japanese(written: str, simplified: str) -> bool:
    """With no kana, it is still known by characters that only Japanese simplifies so, as in 駅."""
    if _KANA.search(written):
        return True
    han = "".join(HAN.findall(simplified))
    return _fits(written, "shift_jis") and any(
        not _fits(character, "gb2312") and not _fits(character, "big5") for character in han
    )


def _may_be_classical(text: str, lexicon: Lexicon) -> bool:
    """Short clauses with no modern particle, and few of today's words."""
    clauses = HAN.findall(text)
    length = sum(map(len, clauses))
    if not clauses or length > CLAUSE * len(clauses) or _MODERN.search(text):
        return False
    words = (word for clause in clauses for word in lexicon.cut(clause) if len(word) > 1)
    everyday = sum(len(word) for word in words if lexicon.scores[word] > EVERYDAY_WORD)
    return everyday < MODERN_SHARE * length


def _has_classical_form(text: str, quoted: bool) -> bool:
    """That of verse, or the many function words of old prose."""
    lengths = [len(clause) for clause in HAN.findall(text)]
    verse = set(lengths) in ({5}, {7}) and (quoted or len(lengths) % 2 == 0)
    literary = len(_LITERARY.findall(text)) >= max(LITERARY_SHARE * sum(lengths), 2)
    return verse or (literary and (quoted or len(lengths) > 1))


def is_japanese(sentence: str) -> bool:
    """Whether it has kana outside its quotations, and more than a quoted word would bring."""
    own = _QUOTATION.sub("", sentence)
    kana, han = len(_KANA.findall(own)), len("".join(HAN.findall(own)))
    return kana > JAPANESE_SHARE * (kana + han) and not _NEVER_JAPANESE.search(own)


def other_registers(written: str, simplified: str, lexicon: Lexicon) -> Iterator[Stretch]:
    """The Japanese, Cantonese and classical stretches of a sentence."""
    if is_japanese(written):
        yield Stretch(range(len(written)))
    for match in _STRETCH.finditer(written):
        start, end = match.span()
        text, quoted = simplified[start:end], written.endswith(_QUOTES, 0, start)
        cantonese = _CANTONESE.search(text)
        for clause in _CLAUSE.finditer(written, start, end):
            own = simplified[clause.start() : clause.end()]
            mandarin = _NEVER_CANTONESE.search(own) and not _CANTONESE.search(own)
            if _japanese(clause[0], own) or (cantonese and not mandarin):
                yield Stretch(range(*clause.span()))
        if not cantonese and _may_be_classical(text, lexicon):
            if _CLASSICAL.search(text):
                yield Stretch(range(start, end))
            elif _has_classical_form(text, quoted):
                yield Stretch(range(start, end), guessed=True)


def surely_mandarin(written: str, simplified: str) -> bool:
    """Whether it is a Mandarin sentence, and not a bare name, a term, or Japanese with no kana."""
    if _MODERN.search(simplified) or re.search("[我他是]", simplified):
        return True
    return bool(re.search("[，。；！？]", written)) and not _fits(written, "shift_jis")
