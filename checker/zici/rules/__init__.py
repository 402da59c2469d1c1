"""The registry of checks and their rules. The engine, settings, reports and editors all use it."""

import re
from dataclasses import dataclass

from zici.messages import Message
from zici.rules.points import POINTS

LEARNED, PUBLISHED = ("default", "thorough", "cged"), ("paper1", "paper2")
PROFILES = LEARNED + PUBLISHED
FOR_WRITERS, FOR_LEARNERS = ("default", "thorough"), ("thorough", "cged")
#: Where two checks flag one place, the flag of the earlier rank stays.
USERS_OWN, TERM, SLIP, HABIT, DOUBTFUL = range(5)

_CHINESE = re.compile("[\u3400-\u9fff]")
_ENGLISH = re.compile(r"[A-Za-z]\s+[A-Za-z]")
_ANYTHING = re.compile("")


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
    rank: int = SLIP
    #: Kinds of reason that rank as slips, whatever the rule's own rank.
    slips: tuple[str, ...] = ()

    def rank_of(self, kind: str) -> int:
        return SLIP if kind in self.slips else self.rank


@dataclass(frozen=True, eq=False)
class Registered:
    #: Its class, a `zici.pipeline.check.SentenceCheck`. It is imported when it is first needed.
    path: str
    #: What a sentence must hold for the check to run.
    needs: re.Pattern[str]
    profiles: tuple[str, ...]
    #: The rules that it brings. It may also raise those of another check.
    rules: tuple[Rule, ...] = ()
    #: Whether the class is a `zici.pipeline.document.DocumentCheck` instead.
    whole_document: bool = False


def _slip(english: str, chinese: str) -> Message:
    return Message(
        "“{written}” may be a slip for “{meant}”" + english,
        "“{written}”可能是“{meant}”的笔误" + chinese,
    )


def _grammar(kind: str, english: str, chinese: str) -> dict[str, Message]:
    """The general message, and the same with the advice of each point of grammar."""
    explained = {
        name: Message(
            f"{english} {point.advice.english}{{proposal}}",
            f"{chinese}{point.advice.chinese}{{proposal}}",
        )
        for name, point in POINTS.items()
    }
    return {kind: Message(english + "{proposal}", chinese + "{proposal}"), **explained}


def _word_choice(english: str, chinese: str) -> dict[str, Message]:
    english = f"“{{written}}” may be the wrong {english} here. "
    chinese = f"这里的{chinese}“{{written}}”可能用错了。"
    return {
        "usual-pattern": Message(
            english + "The usual pattern is “{pattern}”.", chinese + "通常的搭配是“{pattern}”。"
        ),
        "better-word": Message(english + "Try “{pattern}”.", chinese + "可以试试“{pattern}”。"),
    }


_IMPROBABLE = Message("“{written}” is improbable here.", "“{written}”在这里不太可能出现。")

CHECKS = (
    Registered(
        "zici.chinese.spelling.check.SpellingCheck",
        _CHINESE,
        LEARNED,
        rules=(
            Rule(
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
            ),
            Rule(
                "zh-de",
                "zh-selection",
                Message("的, 地 and 得 taken for one another", "“的、地、得”混用"),
                {
                    "de-in-word": _slip(".", "。"),
                    "de-的": _slip(
                        ": 的 comes before a noun, or ends a phrase.",
                        "：“的”用在名词前或短语末尾。",
                    ),
                    "de-地": _slip(
                        ": 地 comes before a verb, and says how it is done.",
                        "：“地”用在动词前，表示方式。",
                    ),
                    "de-得": _slip(
                        ": 得 follows a verb or adjective, and leads to its degree or result.",
                        "：“得”用在动词或形容词后，引出程度或结果。",
                    ),
                },
            ),
        ),
    ),
    Registered(
        "zici.chinese.grammar.check.GrammarCheck",
        _CHINESE,
        FOR_LEARNERS,
        rules=(
            Rule(
                "zh-wording",
                "zh-selection",
                Message("A good Chinese word in the wrong place", "用词不当"),
                _grammar(
                    "wrong-word",
                    "“{written}” may be the wrong word here.",
                    "“{written}”可能用词不当。",
                ),
                misspelling=False,
                rank=DOUBTFUL,
            ),
            Rule(
                "zh-redundant",
                "zh-redundant",
                Message("A redundant or doubled Chinese word", "多余或重复的词"),
                {
                    **_grammar(
                        "redundant", "“{written}” may be redundant.", "“{written}”可能是多余的。"
                    ),
                    "doubled": Message("“{written}” is written twice.", "“{written}”重复了。"),
                },
                misspelling=False,
                rank=DOUBTFUL,
                slips=("doubled",),
            ),
            Rule(
                "zh-missing",
                "zh-missing",
                Message("A missing Chinese word", "缺少词语"),
                {
                    **_grammar("missing", "A word may be missing here.", "这里可能缺少词语。"),
                    "dropped": Message(
                        "A character may be missing here.{proposal}",
                        "这里可能漏了一个字。{proposal}",
                    ),
                },
                misspelling=False,
                rank=DOUBTFUL,
            ),
            Rule(
                "zh-order",
                "zh-order",
                Message("Chinese words in the wrong order", "语序不当"),
                _grammar(
                    "order", "“{written}” may be in the wrong order.", "“{written}”可能语序不当。"
                ),
                misspelling=False,
                rank=DOUBTFUL,
            ),
        ),
    ),
    Registered(
        "zici.chinese.consistency.terms.TermCheck",
        _CHINESE,
        FOR_WRITERS,
        whole_document=True,
        rules=(
            Rule(
                "zh-term",
                "zh-term",
                Message(
                    "A near miss of a listed word, or of a name that the document uses",
                    "与词表或本文中的名称只差一字",
                ),
                {
                    "listed-term": _slip(", which is in your word list.", "，后者在你的词表中。"),
                    "own-term": _slip(
                        ", which this document uses elsewhere.", "，本文其他地方写作后者。"
                    ),
                },
                rank=TERM,
            ),
        ),
    ),
    Registered(
        "zici.chinese.consistency.script.ScriptCheck",
        _CHINESE,
        FOR_WRITERS,
        whole_document=True,
        rules=(
            Rule(
                "zh-script",
                "zh-script",
                Message("A character in the other script", "简繁混用"),
                {
                    "traditional": Message(
                        "“{written}” is a Traditional or variant form, in Simplified text.",
                        "“{written}”是繁体字或异体字，而本文用简体。",
                    ),
                    "simplified": Message(
                        "“{written}” is Simplified, and this text is Traditional.",
                        "“{written}”是简体字，而本文用繁体。",
                    ),
                },
                misspelling=False,
                rank=HABIT,
            ),
        ),
    ),
    Registered(
        "zici.chinese.consistency.punctuation.PunctuationCheck",
        _CHINESE,
        FOR_WRITERS,
        whole_document=True,
        rules=(
            Rule(
                "zh-punctuation",
                "zh-punctuation",
                Message("A stray, doubled or unpaired mark", "标点误用、重复或不成对"),
                {
                    "half-width": Message(
                        "“{written}” is half-width, where this text has “{meant}”.",
                        "“{written}”是半角标点，这里应当用“{meant}”。",
                    ),
                    "doubled-mark": Message(
                        "“{written}” is one mark too many.", "“{written}”多了一个标点。"
                    ),
                    "look-alike": Message(
                        "“{written}” only looks like the character “{meant}”.",
                        "“{written}”只是形似汉字“{meant}”。",
                    ),
                    "unclosed": Message(
                        "This {written} is never closed.", "这个 {written} 没有闭合。"
                    ),
                    "unopened": Message(
                        "This {written} closes nothing.", "这个 {written} 前面没有配对的标点。"
                    ),
                },
                misspelling=False,
                rank=HABIT,
            ),
        ),
    ),
    Registered(
        "zici.english.check.WordChoiceCheck",
        _ENGLISH,
        LEARNED,
        rules=(
            Rule(
                "en-adjective-noun",
                "en-adjective-noun",
                Message(
                    "An English adjective and noun that seldom go together",
                    "不常见的英文形容词与名词搭配",
                ),
                {
                    "unusual-pair": Message(
                        "“{written}” is unusual here. Writers usually say “{meant}”.",
                        "“{written}”在这里不是常见搭配。通常的说法是“{meant}”。",
                    ),
                    "improbable": _IMPROBABLE,
                },
            ),
            Rule(
                "en-preposition",
                "en-preposition",
                Message("A wrong English preposition", "用错的英文介词"),
                _word_choice("preposition", "介词"),
                misspelling=False,
            ),
            Rule(
                "en-word",
                "en-word",
                Message("A wrong English verb, noun or adjective", "用错的英文动词、名词或形容词"),
                _word_choice("word", "词"),
                misspelling=False,
            ),
        ),
    ),
    Registered(
        "zici.engine.replacements.ReplacementCheck",
        _ANYTHING,
        PROFILES,
        rules=(
            Rule(
                "replacement",
                "replacement",
                Message("A phrase that your settings replace", "设置中要求替换的写法"),
                {
                    "replacement": Message(
                        "Your settings replace “{written}” with “{meant}”.",
                        "按你的设置，“{written}”应写作“{meant}”。",
                    )
                },
                rank=USERS_OWN,
            ),
        ),
    ),
    Registered("zici.papers.chinese.PublishedChineseCheck", _CHINESE, PUBLISHED),
    Registered("zici.papers.english.PublishedEnglishCheck", _ENGLISH, PUBLISHED),
)
RULES = {rule.name: rule for entry in CHECKS for rule in entry.rules}


def title(rule: str, kind: str) -> Message:
    """A short label for a kind of reason. Kinds that are one error to a teacher share a label."""
    return POINTS[kind].topic if kind in POINTS else RULES[rule].summary
