"""The point of grammar that a fix applies, and the meanings of confused words."""

import re

import pytest

from zici import Checker
from zici.chinese.glosses import glosses
from zici.chinese.grammar.points import point_of
from zici.findings import Reason
from zici.inference.models import model_files
from zici.reports.wording import finding_message, translated
from zici.rules import title
from zici.rules.points import POINTS

FIXES = {
    "measure-word": "他养了一[本>只]猫。",
    "measure-missing": "墙上有三[>幅]画。",
    "measure-extra": "他病了四[个>]天。",
    "liang": "我要[二个>两个]包子。",
    "er": "这是第[两>二]课。",
    "ba-negation": "他[把门没>没把门]锁好。",
    "ba-modal": "你[把药要>要把药]吃完。",
    "ba-order": "他[洗干净把碗>把碗洗干净]了。",
    "ba-result": "我把信写[>完了]。",
    "ba-or-bei": "蛋糕[把>被]弟弟吃了。",
    "bei-negation": "钱包[被人没>没被人]拿走。",
    "bei-modal": "你[被雨会>会被雨]淋湿。",
    "bei-order": "车[骑走被他>被他骑走]了。",
    "bi-degree": "飞机比火车[非常>]快。",
    "bi-negation": "这里[比那里不>不比那里]冷。",
    "bi-amount": "姐姐比我[两岁大>大两岁]。",
    "bi-order": "今天[热比昨天>比昨天热]。",
    "same-as": "我的想法[比>跟]你的不一样。",
    "separable": "他们[结婚过>结过婚]。",
    "mei-le": "我昨天没看[了>]电视。",
    "habit-le": "他每天喝[了>]一杯茶。",
    "cai-le": "他十点才起床[了>]。",
    "aspect-le": "我刚才吃[>了]两个饺子。",
    "aspect-guo": "我从来没去[了>过]西藏。",
    "aspect-zhe": "墙上挂[过>着]一张地图。",
    "aspect-order": "我吃[烤鸭过>过烤鸭]。",
    "mei-you": "我[不>没]有哥哥。",
    "mei": "昨天他[不>没]来。",
    "bu": "他[没>不]是医生。",
    "although": "虽然很贵，[所以>但是]我买了。",
    "because": "因为堵车，[但是>所以]我迟到了。",
    "not-only": "他不但会唱，[但是>而且]会跳。",
    "if": "如果下雨，我们[才>就]不去。",
    "as-long-as": "[只有>只要]你来，我就高兴。",
    "only-if": "只有多练，[就>才]能学好。",
    "no-matter": "无论多忙，他[就>都]回家。",
    "even-if": "即使下雪，我[就>也]要去。",
    "since": "既然来了，[才>就]坐一会儿。",
    "time-order": "我[去银行明天上午>明天上午去银行]。",
    "place-order": "他[工作在医院>在医院工作]。",
    "duration-order": "我[三年学了>学了三年]汉语。",
    "preposition-order": "我想[打电话给你>给你打电话]。",
    "adverb-order": "[都我们>我们都]是学生。",
    "again": "他昨天[再>又]来了。",
    "question-ma": "你是不是老师[吗>]？",
    "question-order": "[什么你想喝>你想喝什么]？",
    "or-question": "你喝茶[或者>还是]喝咖啡？",
    "or-statement": "周末我看书[还是>或者]爬山。",
    "shi-adjective": "今天[是>]很冷。",
    "a-little": "我[一点儿>有点儿]累。",
    "complement-de": "他跑[>得]很快。",
}


def point(marked):
    before, old, new, after = re.split(r"[\[>\]]", marked)
    return point_of(before + old + after, len(before), len(before + old), new)


@pytest.mark.parametrize("kind", POINTS)
def test_each_point_is_recognised_and_worded_in_every_language(kind):
    assert point(FIXES[kind]) == kind
    own = POINTS[kind]
    for language in ("en", "zh-CN", "zh-TW"):
        message = finding_message("zh-order", Reason(kind, "甲乙", "乙甲"), language)
        assert translated(own.advice, language) in message and "乙甲" in message
    assert not re.search("[a-z]", own.pattern.chinese + own.example.chinese)
    assert title("zh-order", kind) is own.topic


@pytest.mark.parametrize(
    "marked",
    [
        "这次比赛[很>]精彩。",
        "比我高的人[很>]多。",
        "我[把握没有>没有把握]了。",
        "这[被子不>不被子]暖和。",
        "我三天没吃饭[了>]。",
        "这样就没办法[了>]。",
        "你知道他是谁[吗>]？",
        "他[住北京在>在住北京]。",
        "这是唯一[>个]办法。",
        "虽然很累，但是很开心，[>但是]我想睡了。",
        "我很[理解>了解]他。",
        "我每天吃[了>]早饭就去上课。",
        "他[是>]很聪明，就是不努力。",
        "你想吃点儿什么[吗>]？",
        "我以前[不>没]喝咖啡。",
        "[三个学生们在教室里>在教室里三个学生们]。",
    ],
)
def test_a_fix_that_only_resembles_a_point_gets_no_reason(marked):
    assert point(marked) is None


def test_a_traditional_finding_names_its_point():
    (found,) = Checker(profile="thorough").check("我昨天在商店買了一個衣服。")
    assert "The measure word must suit its noun. Try “件”." in found.message


def test_a_gloss_has_each_reading_and_no_surname():
    assert [gloss.pinyin for gloss in glosses("還", model_files())] == ["hái", "huán"]
    (gloss,) = glosses("张", model_files())
    assert gloss.meaning.startswith("measure word") and not glosses("高心", model_files())


async def test_a_hover_gives_meanings_a_pattern_and_an_example(start):
    editor = await start(options={"profile": "thorough"})
    uri = editor.open("a.txt", "我昨天在商店买了一个衣服。")
    (found,) = await editor.diagnostics(uri, 1)
    shown = (await editor.hover(uri, found.range.start.character)).contents.value.split("\n\n")
    assert [line.partition(":")[0] for line in shown[1:5]] == [
        "个 gè",
        "件 jiàn",
        "Pattern",
        "Example",
    ]
