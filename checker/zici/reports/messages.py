"""Everything that a writer reads about a finding, in English and in Chinese."""

from functools import cache

from opencc import OpenCC

from zici.findings import Reason

_SLIP, _SLIP_ZH = "“{written}” may be a slip for “{meant}”", "“{written}”可能是“{meant}”的笔误"
_PHRASES = {
    "same-sound": (f"{_SLIP}, which sounds the same.", f"{_SLIP_ZH}，两者读音相同。"),
    "similar-sound": (f"{_SLIP}, which sounds similar.", f"{_SLIP_ZH}，两者读音相近。"),
    "similar-shape": (f"{_SLIP}, which looks similar.", f"{_SLIP_ZH}，两者字形相近。"),
    "often-confused": (f"{_SLIP}, which writers confuse with it.", f"{_SLIP_ZH}，两者常被混用。"),
    "fits-better": (f"{_SLIP}, which fits far better here.", f"{_SLIP_ZH}，后者更合上下文。"),
    "de-的": (
        f"{_SLIP}: 的 comes before a noun, or ends a phrase.",
        f"{_SLIP_ZH}：“的”用在名词前或短语末尾。",
    ),
    "de-地": (
        f"{_SLIP}: 地 comes before a verb, and says how it is done.",
        f"{_SLIP_ZH}：“地”用在动词前，表示方式。",
    ),
    "de-得": (
        f"{_SLIP}: 得 follows a verb or adjective, and leads to its degree or result.",
        f"{_SLIP_ZH}：“得”用在动词或形容词后，引出程度或结果。",
    ),
    "wrong-word": ("“{written}” may be the wrong word here.", "“{written}”可能用词不当。"),
    "redundant": ("“{written}” may be redundant.", "“{written}”可能是多余的。"),
    "doubled": ("“{written}” is written twice.", "“{written}”重复了。"),
    "missing": ("A word may be missing here.", "这里可能缺少词语。"),
    "order": ("“{written}” may be in the wrong order.", "“{written}”可能语序不当。"),
    "try": (" Try “{meant}”.", "可以试试“{meant}”。"),
    "improbable": ("“{written}” is improbable here.", "“{written}”在这里不太可能出现。"),
    "unusual-pair": (
        "“{written}” is unusual. The reference corpus has “{meant}” {better}, and this {own}.",
        "“{written}”不是常见搭配。参考语料中“{meant}”{better}，而它{own}。",
    ),
    "replacement": (
        "Your settings replace “{written}” with “{meant}”.",
        "按你的设置，“{written}”应写作“{meant}”。",
    ),
    "never": ("never", "从未出现"),
    "once": ("once", "出现 1 次"),
    "times": ("{count:,} times", "出现 {count:,} 次"),
    "change": ("Change to “{text}”", "改为“{text}”"),
    "delete": ("Delete “{text}”", "删除“{text}”"),
    "deletion": ("(delete)", "（删除）"),
    "insert": ("Insert “{text}”", "插入“{text}”"),
    "add-project": ("Add “{text}” to the project's words", "将“{text}”加入项目词表"),
    "add-personal": ("Add “{text}” to my words", "将“{text}”加入个人词表"),
    "ignore": ("Ignore this finding", "忽略此处"),
    "switch-off": ("Switch off {rule}", "关闭规则 {rule}"),
    "checking": ("Checking {name}", "正在检查 {name}"),
    "confidence": ("Confidence: {share:.0%}", "把握：{share:.0%}"),
    "no-findings": ("No findings.", "没有发现问题。"),
}
#: These hold even if no fix is known, so they name none.
_WITHOUT_FIX = ("wrong-word", "missing", "order")


@cache
def _template(key: str, language: str) -> str:
    english, chinese = _PHRASES[key]
    if language == "zh-TW":
        return str(OpenCC("s2twp").convert(chinese)).translate(str.maketrans("“”", "「」"))
    return chinese if language == "zh-CN" else english


def say(key: str, language: str, **values: object) -> str:
    return _template(key, language).format(**values)


def message(reason: Reason, language: str) -> str:
    own, better = (
        say({0: "never", 1: "once"}.get(count, "times"), language, count=count)
        for count in reason.counts
    )
    keys = [reason.kind, *["try"] * (reason.kind in _WITHOUT_FIX and bool(reason.meant))]
    return "".join(say(key, language, **reason._asdict(), own=own, better=better) for key in keys)


def fix_title(written: str, new: str, language: str) -> str:
    key = "change" if written and new else "insert" if new else "delete"
    return say(key, language, text=new or written)


def language_of(locale: str | None) -> str:
    """The language of messages for a locale such as zh-Hant, zh_CN.UTF-8 or de."""
    parts = (locale or "").lower().replace("_", "-").partition(".")[0].split("-")
    if parts[0] != "zh":
        return "en"
    return "zh-TW" if {"tw", "hk", "mo", "hant"} & set(parts) and "hans" not in parts else "zh-CN"
