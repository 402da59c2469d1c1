"""The registry of rules. Settings, messages, reports and editors all take them from here."""

from dataclasses import dataclass

from zici.messages import Message


@dataclass(frozen=True)
class Rule:
    #: The key under `rules` that switches it off, and its heading in rules.md.
    name: str
    #: What its findings are reported as. Switching the code off switches this rule off too.
    code: str
    summary: Message
    #: The message for each kind of `Reason` that it gives.
    reasons: dict[str, Message]
    #: Whether what it flags is misspelt. Other rules flag good words, so their fixes can change the
    #: meaning: they are never made unattended, and their words are not offered for a word list.
    misspelling: bool = True


def _slip(english: str, chinese: str) -> Message:
    return Message(
        "“{written}” may be a slip for “{meant}”" + english,
        "“{written}”可能是“{meant}”的笔误" + chinese,
    )


_IMPROBABLE = Message("“{written}” is improbable here.", "“{written}”在这里不太可能出现。")

SELECTION = Rule(
    "zh-selection",
    "zh-selection",
    Message("A wrong Chinese character or word", "错别字或用错的词"),
    {
        "same-sound": _slip(", which sounds the same.", "，两者读音相同。"),
        "similar-sound": _slip(", which sounds similar.", "，两者读音相近。"),
        "similar-shape": _slip(", which looks similar.", "，两者字形相近。"),
        "often-confused": _slip(", which writers confuse with it.", "，两者常被混用。"),
        "fits-better": _slip(", which fits far better here.", "，后者更合上下文。"),
        "improbable": _IMPROBABLE,
    },
)
PARTICLE = Rule(
    "zh-de",
    "zh-selection",
    Message("的, 地 and 得 taken for one another", "“的、地、得”混用"),
    {
        "de-的": _slip(
            ": 的 comes before a noun, or ends a phrase.", "：“的”用在名词前或短语末尾。"
        ),
        "de-地": _slip(
            ": 地 comes before a verb, and says how it is done.", "：“地”用在动词前，表示方式。"
        ),
        "de-得": _slip(
            ": 得 follows a verb or adjective, and leads to its degree or result.",
            "：“得”用在动词或形容词后，引出程度或结果。",
        ),
    },
)
WORDING = Rule(
    "zh-wording",
    "zh-selection",
    Message("A good Chinese word in the wrong place", "用词不当"),
    {
        "wrong-word": Message(
            "“{written}” may be the wrong word here.{proposal}",
            "“{written}”可能用词不当。{proposal}",
        )
    },
    misspelling=False,
)
REDUNDANT = Rule(
    "zh-redundant",
    "zh-redundant",
    Message("A redundant or doubled Chinese word", "多余或重复的词"),
    {
        "redundant": Message("“{written}” may be redundant.", "“{written}”可能是多余的。"),
        "doubled": Message("“{written}” is written twice.", "“{written}”重复了。"),
    },
    misspelling=False,
)
MISSING = Rule(
    "zh-missing",
    "zh-missing",
    Message("A missing Chinese word", "缺少词语"),
    {"missing": Message("A word may be missing here.{proposal}", "这里可能缺少词语。{proposal}")},
    misspelling=False,
)
ORDER = Rule(
    "zh-order",
    "zh-order",
    Message("Chinese words in the wrong order", "语序不当"),
    {
        "order": Message(
            "“{written}” may be in the wrong order.{proposal}",
            "“{written}”可能语序不当。{proposal}",
        )
    },
    misspelling=False,
)
ADJECTIVE_NOUN = Rule(
    "en-adjective-noun",
    "en-adjective-noun",
    Message(
        "An English adjective and noun that seldom go together", "不常见的英文形容词与名词搭配"
    ),
    {
        "unusual-pair": Message(
            "“{written}” is unusual. The reference corpus has “{meant}” {better}, and this {own}.",
            "“{written}”不是常见搭配。参考语料中“{meant}”{better}，而它{own}。",
        ),
        "improbable": _IMPROBABLE,
    },
)
REPLACEMENT = Rule(
    "replacement",
    "replacement",
    Message("A phrase that your settings replace", "设置中要求替换的写法"),
    {
        "replacement": Message(
            "Your settings replace “{written}” with “{meant}”.",
            "按你的设置，“{written}”应写作“{meant}”。",
        )
    },
)

RULES = {
    rule.name: rule
    for rule in (
        SELECTION,
        PARTICLE,
        WORDING,
        REDUNDANT,
        MISSING,
        ORDER,
        ADJECTIVE_NOUN,
        REPLACEMENT,
    )
}
