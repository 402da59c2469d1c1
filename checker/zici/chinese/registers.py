"""Stretches in Han characters that are not modern Mandarin, which is all that the models know."""

import re
from collections.abc import Iterator

from zici.chinese.script import HAN

_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
#: Chinese that quotes a Japanese word has a smaller share of kana than this.
JAPANESE_SHARE = 0.25
_STRETCH = re.compile('[^“”‘’「」『』"（）()《》：:]+')
_QUOTATION = re.compile("“[^“”]*”|「[^「」]*」|《[^《》]*》|（[^（）]*）")
_QUOTES = tuple('“‘「『"')
_CANTONESE = re.compile("[嘅咗喺啲佢冇嚟哋嘢嗰]|唔(?![，。…！唔])")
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


def _japanese(written: str, simplified: str) -> bool:
    """With no kana, it is still known by characters that only Japanese simplifies so, as in 駅."""
    han = "".join(HAN.findall(written))
    own = (
        not character.encode("gb2312", "ignore") and not character.encode("big5", "ignore")
        for character in "".join(HAN.findall(simplified))
    )
    in_japanese = len(han.encode("shift_jis", "ignore")) == 2 * len(han)
    return bool(_KANA.search(written)) or (in_japanese and any(own))


def _classical(text: str, quoted: bool) -> bool:
    """Short clauses with no modern word, in the form of verse or with the words of old prose."""
    lengths = [len(clause) for clause in HAN.findall(text)]
    if not lengths or sum(lengths) > CLAUSE * len(lengths) or _MODERN.search(text):
        return False
    verse = set(lengths) in ({5}, {7}) and (quoted or len(lengths) % 2 == 0)
    literary = len(_LITERARY.findall(text)) >= max(LITERARY_SHARE * sum(lengths), 2)
    return verse or bool(_CLASSICAL.search(text)) or (literary and (quoted or len(lengths) > 1))


def left_alone(written: str, simplified: str) -> Iterator[range]:
    """The Japanese, Cantonese and classical stretches of a sentence."""
    own = _QUOTATION.sub("", written)
    kana = len(_KANA.findall(own))
    if kana > JAPANESE_SHARE * (kana + len("".join(HAN.findall(own)))):
        yield range(len(written))
    for match in _STRETCH.finditer(written):
        start, end = match.span()
        text, quoted = simplified[start:end], written.endswith(_QUOTES, 0, start)
        if _japanese(match[0], text) or _CANTONESE.search(text) or _classical(text, quoted):
            yield range(start, end)
