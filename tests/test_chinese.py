"""What the Chinese checker must find, and must leave alone, with either set of models."""

import pytest

from zici import Checker, SettingsError
from zici.chinese.script import script_of


@pytest.fixture(params=["bundled", "full"])
def checker(request):
    if request.param == "full":
        request.getfixturevalue("full")
    return lambda **values: Checker(models=request.param, **values)


def fixes(findings):
    return [(finding.text, finding.replacements[0]) for finding in findings]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我今天很高心", [("高心", "高兴")]),
        ("我们要坚特每天锻炼身体。", [("坚特", "坚持")]),
        ("公民有受教育的权力和义务。", [("权力", "权利")]),
        ("他因为经验丰富而收到大家的欢迎。", [("收到", "受到")]),
        ("公司将进一步完善管理体制，提高服务智良。", [("智良", "质量")]),
        ("他迫不急待地打开了礼物。", [("迫不急待", "迫不及待")]),
        ("我很高心认试你。", [("高心", "高兴"), ("认试", "认识")]),
        ("他跑的很快。", [("的", "得")]),
        ("孩子们高兴的跳了起来。", [("的", "地")]),
        ("这是我最喜欢得一本书。", [("得", "的")]),
        ("我們應該互相幫組。", [("幫組", "幫助")]),
        ("今天天气好，大家都高心。", [("高心", "高兴")]),
        ("同学玩得不亦乐乎，大家非常高心。", [("高心", "高兴")]),
        ("老师对我好，我非常感机。", [("感机", "感激")]),
        ("他说：“我今天高心。”", [("高心", "高兴")]),
        ("我今天很高心，他回了一句ありがとう。", [("高心", "高兴")]),
        ("学了TCP/IP以后我希忘能再学node.js。", [("希忘", "希望")]),
        ("這裏的衞生很好，我們以經看過了", [("以經", "已經")]),
        ("他說“ありがとう”的時候，我們很高心。", [("高心", "高興")]),
        ("他说“ありがとう”的时候，我今天很高心。", [("高心", "高兴")]),
        ("孔子说：“学而时习之，不亦说乎？”我希忘你能记住。", [("希忘", "希望")]),
    ],
)
def test_slips_get_the_right_first_fix(checker, text, expected):
    assert fixes(checker().check(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("请输入密码登陆系统。", ("登陆", "登录")),
        ("这场大雨让灾区的情况雪中加霜。", ("雪中加霜", "雪上加霜")),
    ],
)
def test_doubtful_slips_show_at_a_high_sensitivity(checker, text, expected):
    assert fixes(checker(sensitivity=1).check(text)) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "请联系王梓涵和李心。",
        "欧阳静宜和赵一鸣是我的同学。",
        "那天晚上，卡蜜拉丝很早就睡着了。",
        "他出生在湖南省溆浦县低庄镇。",
        "这个函数返回一个闭包，并且是幂等的。",
        "请出示你的身分证。",
        "请输入你的帐号和密码。",
        "我們的計畫有一部份要透過網路完成。",
        "這部著作很有名。",
        "子曰：学而时习之，不亦说乎？",
        "古人说“知之为知之，不知为不知，是知也”。",
        "春眠不觉晓，处处闻啼鸟。",
        "清明时节雨纷纷，路上行人欲断魂。",
        "醉翁之意不在酒，在乎山水之间也。",
        "今日は天気がいい。",
        "東京駅前広場",
        "我唔知佢去咗边度。",
        "我妈妈说他明天回来。",
        "感谢你耐心的指导。",
        "这是很好的学习材料。",
    ],
)
def test_what_must_stay_clean(checker, text):
    assert checker().check(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "我们应该认真学习科学知识，努力提高自己的能力。",
        "他迫不及待地打开了朋友从图书馆带回来的礼物。",
        "這個問題已經引起了社會各界的廣泛關注。",
    ],
)
def test_a_sentence_is_clean_at_every_keystroke(checker, text):
    check = checker().check
    assert [text[:end] for end in range(len(text) + 1) if check(text[:end])] == []


@pytest.mark.parametrize(
    "text, kind",
    [
        ("我觉的很好。", "de-in-word"),
        ("我还记的他的名字。", "de-in-word"),
        ("他跑的非常快。", "de-得"),
        ("他耐心的指导学生。", "de-地"),
    ],
)
def test_a_rule_explains_only_a_particle(checker, text, kind):
    assert [finding.reason.kind for finding in checker().check(text)] == [kind]


def test_the_particles_can_be_switched_off_alone(checker):
    text = "他耐心的指导学生。我今天很高心。"
    found = checker().check(text)
    assert [(f.code, f.rule) for f in found] == [
        ("zh-selection", r) for r in ("zh-de", found[1].code)
    ]
    assert checker(rules={"zh-de": False}).check(text) == found[1:]
    assert checker(rules={"zh-selection": False}).check(text) == []


def test_a_sure_slip_is_found_however_often_it_is_repeated(check):
    assert len(check("我今天很高心。见到你我很高心。大家都非常高心。她高心地笑了。")) == 4


def test_sensitivity_moves_the_threshold():
    text = "我今天很高心。他的建意很好。我们在见吧。这家店的东西很便易。他做在那里。这是个好主义。"
    text += "请输入密码登陆系统。这场大雨让灾区的情况雪中加霜。"
    counts = [len(Checker(sensitivity=value).check(text)) for value in (0, 0.5, 1)]
    assert counts == sorted(counts) and counts[0] < counts[2]
    for wrong in (-0.1, 2, "high", True, float("nan")):
        with pytest.raises(SettingsError, match="sensitivity must be a number from 0 to 1"):
            Checker(sensitivity=wrong)


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("這裡", "他看著裡面的著名路線"),
        ("這裏", "他看着裏面的著名路線"),
        ("看着這條綫", "他看着裏面的著名路綫"),
        ("看着這裡", "他看着裡面的著名路線"),
        ("看着这里", "他看着里面的著名路线"),
    ],
)
def test_fixes_use_the_writer_s_own_forms(sample, expected):
    assert script_of(sample).write("他看着里面的著名路线") == expected


def test_mandarin_is_checked_beside_a_cantonese_clause(check):
    assert [finding.text for finding in check("我今天很高心，广东话说好嘢。")] == ["高心"]
