"""The shipped models, through the API."""

import random

import pytest

from reading import corrected
from zici import Checker, SettingsError, ZiciError
from zici.documents.encodings import SIZE_LIMIT

LONG = "上个星期我们一起去图书馆借了很多书，我今天很"


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("我今天很高心", "高心", "高兴"),
        ("🎉🎉 我很高心。", "高心", "高兴"),
        ("用 Python 写完后我很高心。", "高心", "高兴"),
        ("我们去学校，" * 50 + "我今天很高心", "高心", "高兴"),
        ("我希忘你能来。", "希忘", "希望"),
        ("他耐心的指导学生。", "的", "地"),
        ("我们应该互相帮组。", "帮组", "帮助"),
        ("這個問題我們已經解決了，大家都很高心。", "高心", "高興"),
        ("The strong rain spoilt it.", "strong rain", "heavy rain"),
        ("Strong rain spoilt the day.", "Strong rain", "Heavy rain"),
        ("We face an economical crisis.", "economical crisis", "economic crisis"),
        ("Let $\\alpha$ be the strong rain.", "strong rain", "heavy rain"),
        ("这就是所谓的 economical crisis 问题。", "economical crisis", "economic crisis"),
    ],
)
def test_errors_get_the_right_first_fix(check, text, wrong, right):
    (finding,) = check(text)
    assert (finding.text, finding.start) == (wrong, text.index(wrong))
    assert finding.replacements[0] == right
    assert 0 < finding.confidence < 1


@pytest.mark.parametrize(
    "text",
    [
        "",
        "我今天很高兴。",
        "我今天很高",
        "感谢你耐心的指导。",
        "这是很好的学习材料。",
        "请联系王梓涵和李心。",
        "她同意了。",
        "我妈妈说他明天回来。",
        "這部著作很有名。",
        "当 $x>0$ 时成立。",
        "今日は天気がいい。",
        "我很gao'xin",
        "The heavy rain led to an economic crisis.",
        "The strong rain gear kept us dry.",
        "She sang Strong Rain at the concert.",
    ],
)
def test_correct_text_is_clean(check, text):
    assert check(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我今天很高**心**。", "我今天很高**兴**。"),
        ("我今天很[高](高心.md)心。", "我今天很[高](高心.md)兴。"),
        (f"> {LONG}高\r\n> 心。", f"> {LONG}高\r\n> 兴。"),
        ("我今天很高&#24515;。", "我今天很高兴。"),
        ("Tom &amp; I hit *strong* rain.", "Tom &amp; I hit *heavy* rain."),
        ("`我今天很高心` 我今天很高心。", "`我今天很高心` 我今天很高兴。"),
    ],
)
def test_fixes_keep_markup(check, text, expected):
    assert corrected(text, check(text, "markdown")) == expected


def test_a_fix_that_would_damage_markup_is_not_offered(check):
    (finding,) = check("The str**ong** rain spoilt it.", "markdown")
    assert (finding.text, finding.replacements) == ("str**ong** rain", ())


def test_hopeless_fixes_are_not_offered(check):
    assert check("下个月我就要回国了，希忘以后还能再见面。")[0].replacements == ("希望",)


def test_a_span_takes_in_a_whole_entity(check):
    (finding,) = check("The strong rai&#110; kept us in.", "markdown")
    assert (finding.text, finding.replacements[0]) == ("strong rai&#110;", "heavy rai&#110;")


def test_a_sentence_in_either_script_follows_its_document(check):
    assert check("這裡的風景很美。我今天很高心。")[0].replacements[0] == "高興"
    assert check("王堃。我今天很高心。")[0].replacements[0] == "高兴"
    assert check("这里的风景很美。我今天很高心。")[0].replacements[0] == "高兴"


@pytest.mark.parametrize(
    ("words", "left"),
    [
        (["高心"], ["strong rain"]),
        (["Strong Rain"], ["高心"]),
        (["很", "rain", "on", ""], ["高心", "strong rain"]),
    ],
)
def test_accepted_words(words, left):
    findings = Checker(words=words).check("我今天很高心。The strong rain spoilt it.")
    assert [finding.text for finding in findings] == left


@pytest.mark.parametrize("profile", ["default", "thorough", "paper1", "paper2"])
def test_any_text_gives_ordered_findings_that_match_it(profile):
    pieces = ["我很高心", "希忘", "的", "龘", "𠮷", "〇", "々", "說", "strong rain", "a", " ", "İ"]
    pieces += [*"，。\n\r\0\x1b\ud800\u0301\u200b\u2060\ufffc\uf900*`"]
    chance, checker, seen = random.Random(4), Checker(profile=profile), 0
    for _ in range(150):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 12)))
        end = 0
        for finding in checker.check(text, chance.choice(["text", "markdown"])):
            assert end <= finding.start < finding.end
            assert finding.text == text[finding.start : finding.end]
            assert finding.text not in finding.replacements
            end, seen = finding.end, seen + 1
    assert seen > 10


def test_mistakes_in_use_are_named(check):
    with pytest.raises(SettingsError, match="profile must be one of"):
        Checker(profile="fast")
    with pytest.raises(SettingsError, match="words must be a list"):
        Checker(words="高心")
    with pytest.raises(SettingsError, match="syntax must be one of"):
        check("", "md")
    with pytest.raises(ZiciError, match="too large"):
        check("字" * (SIZE_LIMIT + 1))
