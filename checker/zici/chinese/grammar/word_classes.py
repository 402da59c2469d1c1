"""The small classes of words that grammar turns on, in Simplified characters."""

from typing import NamedTuple

Words = tuple[str, ...]


def _words(listed: str) -> Words:
    return tuple(listed.split())


#: Those that go with nouns of a certain kind. Units, and those such as 些 and 种, go with any.
MEASURE_WORDS = tuple(
    "个位名口只条张本件把辆台部架艘座栋间所家扇棵朵片块根支枝双对副套顶头匹颗粒滴封篇首幅份门节"
    "堂场顿道杯瓶碗盒包束句段项笔盏面层"
)
#: Those that count actions.
VERBAL_MEASURES = tuple("次遍趟回下场顿阵番")
PREPOSITIONS = _words(
    "在 从 到 离 往 向 朝 对 给 跟 和 与 为 替 用 以 由 于 把 被 让 叫 比 "
    "对于 关于 为了 根据 按照 通过 经过 随着 除了"
)
NEGATIONS = _words("没有 没 不 别 不要")
MODALS = _words("要 想 能 会 可以 应该 必须 愿意 敢 能够 可能")
#: Those that 比 does not allow.
DEGREES = _words("很 非常 太 特别 十分 真 挺 相当")
ADVERBS = _words("也 都 就 才 还 又 再 只 却 已经 一直 常常 经常 总是")
ASPECTS = tuple("了过着")
PARTICLES = tuple("吗呢吧啊了的")
QUESTION_WORDS = _words("什么 谁 哪儿 哪里 哪 怎么样 怎么 为什么 多少")
PRONOUNS = _words("我们 你们 他们 她们 咱们 大家 我 你 您 他 她")
#: Common verbs of action that are one character long.
VERBS = tuple(
    "吃喝看听说读写做买卖去来走跑飞坐站躺睡住穿戴拿带放挂贴开关洗擦打学教问找等见玩唱跳画用送"
    "借还换修搬扔丢寄交收试考练查骑爬游笑哭叫讲谈想忘记办点订租花切煮炒烧摆停回到下"
)
#: A verb and its object, which read as one word.
SEPARABLE_VERBS = _words(
    "见面 睡觉 帮忙 结婚 离婚 洗澡 游泳 唱歌 跳舞 聊天 散步 跑步 生气 生病 请假 放假 上课 下课 "
    "上班 加班 考试 吃饭 做饭 说话 开会 开车 看病 理发 照相 拍照 吵架 打架 排队 握手 道歉 爬山 "
    "起床 上网 出差 毕业 留学 请客 搬家 打工 抽烟 发烧 上当 吃亏 鼓掌 签名 报名 滑雪 看书 下雨"
)


class Pair(NamedTuple):
    """Words that link two clauses: one of `first`, and later one of `second`."""

    first: Words
    second: Words


#: By the kind of reason that explains each.
PAIRS = {
    "although": Pair(_words("虽然 尽管"), _words("但是 可是 不过 然而 但 却 还是")),
    "because": Pair(_words("因为 由于"), _words("所以 因此")),
    "not-only": Pair(_words("不但 不仅"), _words("而且 并且 还 也")),
    "if": Pair(_words("如果 要是 假如"), _words("就 那么")),
    "as-long-as": Pair(("只要",), ("就",)),
    "only-if": Pair(("只有",), ("才",)),
    "no-matter": Pair(_words("无论 不管 不论"), _words("都 也")),
    "even-if": Pair(_words("即使 哪怕 就算"), ("也",)),
    "since": Pair(("既然",), _words("就 那么")),
}
_OTHER_PAIRS = (
    Pair(("一边",), ("一边",)),
    Pair(("又", "既"), ("又",)),
    Pair(("越",), ("越",)),
    Pair(("除了",), _words("都 还 也")),
    Pair(("连",), _words("都 也")),
)
OPENERS = tuple(word for pair in PAIRS.values() for word in pair.first)
CONJUNCTIONS = (
    *OPENERS,
    *_words("但是 可是 不过 然而 但 所以 因此 而且 并且 那么 而 并 和 或者 还是 然后 于是 否则"),
)
#: A wrong word of one of these classes is usually mended by another of the same.
CLASSES = (
    MEASURE_WORDS + VERBAL_MEASURES + tuple("种些点"),
    PREPOSITIONS,
    NEGATIONS,
    MODALS,
    DEGREES + _words("更 还 最 比较 那么 这么 越 有点儿 有点 一点儿 一点"),
    ADVERBS + CONJUNCTIONS + _words("一边 越"),
    ASPECTS + tuple("得地的完到"),
    PARTICLES,
    (*QUESTION_WORDS, "几"),
    tuple("是有在很"),
)


def partners(before: str, after: str) -> list[str]:
    """The words that would complete a pair, between these two parts of a sentence."""
    found: list[str] = []
    for first, second in (*PAIRS.values(), *_OTHER_PAIRS):
        for opener in first:
            _, opened, since = before.rpartition(opener)
            if opened and not any(word in since for word in second):
                found += second
        if any(word in after.partition("，")[2] for word in second):
            found += first
    return list(dict.fromkeys(found))
