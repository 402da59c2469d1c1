"""Tell which point of grammar a fix applies. `zici.rules.points` has the words for each.

A fix is written into its sentence as ‹old→new›, or ‹left⇄right› where two stretches change places.
All punctuation but ？ becomes ，, so `\\w*` stays within a clause. The patterns are strict, since
no reason is better than a wrong one.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import takewhile

from zici.chinese.grammar import word_classes as words
from zici.chinese.grammar.orders import exchanges

#: The characters on each side of a fix that are read.
REACH = 40


def _any(*classes: Iterable[str]) -> str:
    return f"(?:{'|'.join(word for members in classes for word in members)})"


_END = "[，？]"
#: The end of a clause, with the particles that may close it.
_LAST = f"[了吗吧呢]?{_END}"
_VERB, _PRONOUN, _DEGREE = _any(words.VERBS), _any(words.PRONOUNS), _any(words.DEGREES)
_MEASURE, _ASPECT = _any(words.MEASURE_WORDS), _any(words.ASPECTS)
_NOT, _MODAL = _any(words.NEGATIONS), f"[不没]?{_any(words.MODALS)}"
_QUESTION_WORD = _any(words.QUESTION_WORDS)
#: Most longer verbs hold one of the short ones.
_ACTION = _any(words.VERBS, words.SEPARABLE_VERBS, ("工作", "休息", "锻炼", "生活", "运动", "复习"))
_SOMEONE = rf"(?:{_PRONOUN}的?)?(?:(?!{_VERB})\w|同学|学校){{0,3}}(?<![跟从])(?:一起)?"
_TO_SOMEONE = f"(?:[给对向]{_PRONOUN}|(?:跟|从(?![事来不没而])){_SOMEONE})"
_DIGIT = r"[一二两三四五六七八九十百几\d]"
_COUNT = f"(?<![唯统万之同]){_DIGIT}"
# These three are also parts of words, and 把 is a measure word.
_BA = f"(?<!{_DIGIT})(?<![这那])把(?!握|手)"
_BEI = "(?<![棉植])被(?![子动告迫])"
_BI = "(?<![对相无好分])比(?![较赛如例方喻重分率起不])"
#: 比 and what is compared. With 的 inside, a new phrase may have begun.
_THAN = rf"{_BI}(?:{_PRONOUN}的)?[^\W的是有]{{1,6}}的?"
_AMOUNT = f"(?:一点儿?|一些|很多|{_DIGIT}+(?:岁|倍|米|厘米|公斤|斤|块|元|分钟|年))"
_DURATION = (
    f"(?:(?:{_DIGIT}+|半)多?(?:个[半多]?(?:小时|钟头|星期|月)|小时|分钟|天|周|年[半多]?)"
    "|很久|很长时间|一会儿)"
)
_YEAR = r"\d{4}年"
_TIME = (
    "(?:[今明昨前后每][天年晚]|去年|现在|[早晚]上|[上中下]午|周末|(?:星期|周)[一二三四五六日天]"
    f"|[上下这每]个?(?:星期[一二三四五六日天]?|周|月)|(?!一点){_DIGIT}+点[半钟]?)+"
)
_ASKS = rf"(?:{_QUESTION_WORD}|(?P<asked>\w)[不没](?P=asked)|还是)"
#: A clause in which a question word may only be reported, or mean "any".
_NOT_REPORTED = r"，(?!\w*(?:知道|记得|告诉|明白|清楚|问|懂|[都也]|[有要没点儿些]什么|[有要]多少))"
_COMPLEMENT = "(?:[完好掉走开上]了?|了|干净)"


def _separated() -> str:
    """A verb's own object moves behind a particle, a count or a duration."""
    split = _any(f"{verb}‹{noun}" for verb, noun in map(tuple, words.SEPARABLE_VERBS))
    count = f"(?:{_DURATION}|{_DIGIT}+{_any(words.VERBAL_MEASURES)})"
    return f"{split}⇄(?:{_ASPECT}|{_ASPECT}?{count}的?)›"


def _paired(pair: words.Pair) -> str:
    """One half is mended or added to suit the other, with no other pair between them."""
    first, second = f"(?<![不是]){_any(pair.first)}", _any(pair.second)
    opener, conjunction = _any(words.OPENERS), _any(words.CONJUNCTIONS)
    link = _any(words.CONJUNCTIONS, "就才都也还却又")
    # The rest of one clause, and the subject of the next.
    between = rf"(?:(?!{second}|{opener})\w)+，(?:(?!{second}|{conjunction})\w){{0,6}}"
    return (
        f"{first}{between}‹(?!{second}→){link}?→{second}›"
        f"|‹(?!{first}→){opener}→{first}›{between}{second}"
    )


def _patterns() -> dict[str, str]:
    """The first that matches counts."""
    return {
        "measure-word": rf"(?:{_COUNT}|[这那哪每])‹{_MEASURE}→(?![对面头口]›){_MEASURE}›\w",
        "measure-missing": rf"(?:{_COUNT}|哪)‹→{_MEASURE}›(?!{_MEASURE}|[多半月])\w",
        "measure-extra": f"{_COUNT}‹个→›(?:年(?![级轻代龄纪头青])|天(?![才使气空堂])|岁|分钟)",
        "liang": f"(?<![第十初期周])‹二→两›(?:{_MEASURE}|[天年岁次遍点种周]|小时|分钟)",
        "er": "[第十]‹两→二›|‹两→二›十",
        "ba-negation": rf"‹{_BA}\w+⇄{_NOT}›\w",
        "ba-modal": rf"‹{_BA}\w+⇄{_MODAL}›\w",
        "ba-order": rf"‹{_VERB}\w*⇄{_BA}\w+›{_LAST}",
        "ba-result": rf"{_BA}[^\W在给到成]+(?![来去下开走]){_VERB}‹→{_COMPLEMENT}›{_END}",
        "ba-or-bei": r"‹(?:把→被|被→把)›\w",
        "bei-negation": rf"‹{_BEI}\w*⇄{_NOT}›\w",
        "bei-modal": rf"‹{_BEI}\w*⇄{_MODAL}›\w",
        "bei-order": rf"‹{_VERB}\w*⇄{_BEI}\w+›{_LAST}",
        "bi-degree": rf"{_THAN}‹{_DEGREE}→[更还]?›\w",
        "bi-negation": rf"‹{_BI}\w+⇄不›\w",
        "bi-amount": rf"{_THAN}‹{_AMOUNT}⇄\w{{1,2}}›{_END}",
        "bi-order": rf"‹\w{{1,3}}⇄{_BI}\w+›{_END}",
        "same-as": r"‹比→[跟和]›\w{1,8}一样",
        "separable": _separated(),
        "mei-le": (
            rf"，(?!\w*(?:{_DURATION}|已经|好久|再也|就))\w*没有?"
            rf"(?!用|办法|问题|关系|学问){_VERB}[^\W的]{{0,3}}‹了→›"
        ),
        "habit-le": (
            rf"(?:每天|常常|经常|总是)[^\W的]{{0,5}}{_VERB}‹了→›(?!\w*(?:[就再才]|[以之]后))\w"
        ),
        "cai-le": rf"(?:{_DIGIT}点半?|很晚|天|现在)才{_ACTION}\w{{0,3}}‹了→›{_END}",
        "aspect-le": f"{_VERB}‹[过着]→了›\\w|{_VERB}‹→了›{_DIGIT}(?!下)",
        "aspect-guo": rf"(?:没有?|曾经?|以前)\w{{0,2}}{_VERB}‹[了着]?→过›(?![来去])",
        "aspect-zhe": "[坐站躺穿戴拿带放挂贴开关摆笑哭骑停等听看]‹[了过]?→着›",
        "aspect-order": rf"{_VERB}‹(?![来去到完好上下])\w{{1,5}}⇄[过着]›(?![来去])",
        "mei-you": "‹不→没›有(?![名趣用意利效])",
        "mei": rf"，(?!\w*(?:以前|从前|从来|平时|一直|小时候))\w*‹不→没有?›(?![用想到]){_VERB}",
        "bu": f"(?<!久)‹没有?→不›(?:[是会太]|喜欢|知道|认识|应该|愿意|{_VERB}(?![到完见]))",
        **{kind: _paired(pair) for kind, pair in words.PAIRS.items()},
        "time-order": rf"‹(?!{_TIME})\w*{_ACTION}\w*⇄在?{_TIME}›{_LAST}",
        "place-order": (
            rf"‹(?![住放坐站躺挂贴]|{_DIGIT}|\w*们⇄)(?=\w*{_ACTION})\w{{2,}}(?<![现正存实])⇄在(?!一起)\w+›{_LAST}"
        ),
        "duration-order": rf"(?<![不没第每这那前后])‹(?!{_YEAR}){_DURATION}⇄{_VERB}\w{{0,2}}›",
        "preposition-order": rf"‹(?!的)\w{{2,}}⇄{_TO_SOMEONE}›{_LAST}",
        "adverb-order": rf"，‹{_any('也都就才还又却')}⇄{_PRONOUN}›(?!的)\w",
        "question-ma": rf"{_NOT_REPORTED}\w*{_ASKS}\w*‹吗→呢?›{_END}",
        "question-order": rf"，‹(?:什么|哪儿|哪里)⇄{_PRONOUN}\w*{_VERB}›{_LAST}",
        "or-question": r"‹或者?→还是›[^\W吗]+？",
        "or-statement": r"‹还是→或者›\w[^？]*$",
        "shi-adjective": (
            rf"(?<![但可还总就于要真而或])‹是→›{_DEGREE}[^\W的]{{1,2}}{_END}(?!就是|可|但|不过|只是)"
            rf"|{_PRONOUN}‹是→很›[^\W的]{{1,2}}{_END}"
        ),
        "a-little": r"(?<!有)‹一点儿?→有点儿?›\w|(?<!有)‹一→有›点儿?\w",
        "complement-de": rf"{_VERB}‹[的地]?→得›{_DEGREE}[^\W的]{{1,2}}{_END}",
        "again": rf"‹(?:再→又|又→再)›{_VERB}",
    }


@cache
def _compiled() -> dict[str, re.Pattern[str]]:
    return {kind: re.compile(pattern) for kind, pattern in _patterns().items()}


def _shared_start(first: str, second: str) -> str:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
    return "".join(character for character, _ in pairs)


def _readings(old: str, new: str) -> Iterator[str]:
    """A fix as it is given, without what it leaves unchanged, and as each exchange."""
    yield f"‹{old}→{new}›"
    head = _shared_start(old, new)
    old_rest, new_rest = old.removeprefix(head), new.removeprefix(head)
    tail = _shared_start(old_rest[::-1], new_rest[::-1])[::-1]
    if head or tail:
        yield f"{head}‹{old_rest.removesuffix(tail)}→{new_rest.removesuffix(tail)}›{tail}"
    for before, left, right, after in exchanges(old, new):
        yield f"{before}‹{left}⇄{right}›{after}"


def _plain(text: str) -> str:
    return re.sub(r"[^\w？]", "，", text.replace("?", "？"))


def point_of(sentence: str, start: int, end: int, new: str) -> str | None:
    """The kind of reason for putting `new` in a span. Both are in Simplified characters."""
    before = _plain(f"，{sentence[:start]}"[-REACH:])
    after = _plain(f"{sentence[end:]}，"[:REACH])
    readings = [before + own + after for own in _readings(sentence[start:end], new)]
    for kind, pattern in _compiled().items():
        if any(map(pattern.search, readings)):
            return kind
    return None
