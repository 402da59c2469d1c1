"""Wrong, redundant, missing and misordered Chinese words, with the shipped models."""

import json
import random
from itertools import pairwise

import numpy as np
import pytest
import torch

from reading import corrected
from zici import Checker
from zici.chinese.grammar.spans import LONGEST, OUTPUTS, Kind, span_odds, span_probabilities
from zici.chinese.models import Counts
from zici.chinese.script import Script
from zici.chinese.sentence import Sentence
from zici.inference.models import model_files

DOUBLED = "这是一个很重要的的问题。"
MISSING = "吸烟对身体有很大影响，所以我觉得这是一很重要的问题。"
MENDED = [
    ("zh-redundant", DOUBLED, "这是一个很重要的问题。"),
    ("zh-missing", MISSING, MISSING.replace("一很", "一个很")),
    ("zh-order", "我把今天的报纸没看完。", "我没把今天的报纸看完。"),
    ("zh-selection", "我昨天在商店买了一个衣服。", "我昨天在商店买了一件衣服。"),
]


@pytest.fixture
def thorough():
    return Checker(profile="thorough").check


@pytest.mark.parametrize("models", ["bundled", "full"])
@pytest.mark.parametrize(("code", "text", "meant"), MENDED)
def test_each_kind_is_found_and_mended(request, models, code, text, meant):
    if models == "full":
        request.getfixturevalue("full")
    found = Checker(profile="thorough", models=models).check(text)
    assert [finding.code for finding in found] == [code]
    assert corrected(text, found) == meant


def test_the_second_opinion_moves_a_negation_before_its_verb(full):
    text = "我们应该怎么解决这个问题才好呢，我也知道不。"
    found = Checker(profile="thorough", models="full").check(text)
    assert [finding.code for finding in found] == ["zh-order"]
    assert corrected(text, found) == "我们应该怎么解决这个问题才好呢，我也不知道。"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (DOUBLED, "这是一个很重要的问题。"),
        ("我们我们明天去图书馆。", "我们明天去图书馆。"),
        ("这个功能可以可以帮助用户节省时间。", "这个功能可以帮助用户节省时间。"),
        ("我們需要在在下週之前完成這項工作。", "我們需要在下週之前完成這項工作。"),
    ],
)
def test_the_default_deletes_one_copy_of_a_doubled_word(check, text, meant):
    (finding,) = check(text)
    assert (finding.code, corrected(text, [finding])) == ("zh-redundant", meant)


@pytest.mark.parametrize(
    "text",
    [
        "我们研究研究再说吧。",
        "大家讨论讨论这个问题。",
        "她用指甲一下一下地抠着桌沿。",
        "大家高高兴兴地回家了。",
        "他一个一个地数。",
        "我的的确确看见了。",
        "这次活动的目的的确很明确。",
        "现在在北京工作的人很多。",
        "美的的产品质量一直不错。",
        "中国人民大学学生会会议室在三楼。",
        "可以可以，没问题。",
        "“我……我我不敢。”",
        "他是一个很很很重要的人。",
        "“因为因为”是常见的输入错误。",
        "我昨天在商店买了一个衣服。",
    ],
)
def test_the_default_passes_reduplication_and_mere_doubts(check, text):
    assert check(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "我觉得这是一",
        "这是一 `很重要` 的问题。",
        "這部著作很有名。",
        "今日は天気がいい。",
        "学而时习之，不亦说乎？",
    ],
)
def test_unfinished_text_code_and_other_languages_are_passed(thorough, text):
    assert thorough(text, "markdown") == []


@pytest.mark.parametrize("syntax", ["html", "markdown"])
@pytest.mark.parametrize(
    "filled", ["<?php echo $n ?>", '<span id="n"></span>', '<!--#echo var="n" -->']
)
def test_what_a_page_fills_in_is_a_word(thorough, syntax, filled):
    assert thorough(f"这是我的{filled}的照片。", syntax) == []


def test_one_error_is_not_mended_in_two_ways(thorough):
    assert len(thorough("我认为这个问题是很严重。")) == 1


@pytest.mark.parametrize(
    ("written", "new", "expected"),
    [("頭髮發白", "头发白发", "頭髮白發"), ("看着這裏", "望着那里", "望着那裏")],
)
def test_a_rewriting_keeps_every_character_as_written(written, new, expected):
    sentence = Sentence(written, Script(traditional=True), model_files().shared(Counts).lexicon)
    assert sentence.rewriting(0, 4, new).text == expected


def test_a_fix_is_in_the_writers_script(thorough):
    text = "吸煙對身體有很大影響，所以我覺得這是一很重要的問題。"
    assert corrected(text, thorough(text)) == text.replace("一很", "一個很")


@pytest.mark.parametrize(
    ("syntax", "text", "meant"),
    [
        ("markdown", "这是一个**很重要的的**问题。", "这是一个**很重要的**问题。"),
        ("markdown", "这是一个很重要的\n的问题，请注意。", "这是一个很重要的\n问题，请注意。"),
        ("html", "<p>这是一个很重要的<b>的问题</b>。", "<p>这是一个很重要的<b>问题</b>。"),
        ("markdown", MISSING.replace("是一", "**是一**"), MISSING.replace("是一", "**是一**个")),
        *(
            (syntax, MISSING.replace("很重要", marked), MISSING.replace("很重要", f"个{marked}"))
            for syntax, marked in (
                ("markdown", "**很重要**"),
                ("markdown", "[很重要](a.md)"),
                ("html", '<a href="a.html">很重要</a>'),
                ("latex", "\\emph{很重要}"),
            )
        ),
        ("markdown", "这是一个很重要的**的**问题。", None),
        ("rst", f"{'=' * 24} ==\n{DOUBLED} 是\n{'=' * 24} ==", None),
        ("markdown", "这是一个很重要的[的](a.md)问题。", None),
    ],
)
def test_a_fix_leaves_markup_whole(thorough, syntax, text, meant):
    (finding,) = thorough(text, syntax)
    assert (corrected(text, [finding]) if finding.replacements else None) == meant


@pytest.mark.parametrize(
    ("rule", "case"),
    [*zip(("zh-redundant", "zh-missing", "zh-order", "zh-wording"), MENDED, strict=True)],
)
def test_each_kind_has_its_own_rule(rule, case):
    assert Checker(profile="thorough", rules={rule: False}).check(case[1]) == []


def test_accepted_words_and_ignored_findings_hold_for_gaps(thorough):
    (finding,) = thorough(MISSING)
    for values in ({"words": ["一很"]}, {"ignore": [finding.context._asdict()]}):
        assert Checker(profile="thorough", **values).check(MISSING) == []
    assert Checker(profile="thorough", words=["很重要"]).check(MISSING) == [finding]


def test_findings_in_garbled_text_keep_apart_and_change_only_han():
    chance, check = random.Random(4), Checker(profile="cged", sensitivity=1).check
    pieces = [
        *"的了他很在不，。a😀𠮷 \n",
        "我们",
        "问题",
        "学习",
        "一个",
        "這個",
        "高心",
        "**",
        "`x`",
    ]
    codes = set()
    for _ in range(80):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 20)))
        found = check(text, "markdown")
        codes |= {finding.code for finding in found}
        assert all(a.end <= b.start for a, b in pairwise(found)), text
        mended = corrected(text, [finding for finding in found if finding.replacements])
        others = [[c for c in t if not "\u3400" <= c <= "\u9fff"] for t in (text, mended)]
        assert others[0] == others[1], text
    assert {"zh-selection", "zh-redundant", "zh-missing"} <= codes


def test_a_gap_in_each_report(run):
    def report(name):
        return run("check", "--profile", "thorough", "--format", name, "-", given=MISSING.encode())[
            1
        ]

    at = MISSING.index("很重要")
    (row,) = json.loads(report("json"))
    assert (row["start"], row["end"], row["text"], row["replacements"][0]) == (at, at, "", "个")
    assert f"\n    {'  ' * at}^^ 个" in report("text")
    assert f"col={at + 1},endColumn={at + 1}," in report("github")
    assert ">∧</mark>" in report("html")


def test_auto_leaves_grammar_to_the_writer(run, tmp_path):
    (path := tmp_path / "a.txt").write_text(DOUBLED + MISSING, encoding="utf-8")
    assert run("fix", "--auto", "--min-confidence", "0", "--profile", "thorough", path)[0] == 1
    assert path.read_text(encoding="utf-8") == DOUBLED + MISSING
    assert run("fix", "--profile", "thorough", path, given=b"1\n1\n")[0] == 0
    assert path.read_text(encoding="utf-8") == MENDED[0][2] + MENDED[1][2]


async def test_an_editor_shows_a_gap_on_the_next_character_and_inserts_before_it(start):
    editor, text = await start(options={"profile": "thorough"}), f"😀。{MISSING}{DOUBLED}"
    uri, at, extra = editor.open("a.txt", text), text.index("很重要"), text.index("的的") + 1
    gap, doubled = await editor.diagnostics(uri, 2)
    assert (gap.code, gap.range) == ("zh-missing", editor.range(uri, at, at + 1))
    assert "**个**" in (await editor.hover(uri, at)).contents.value
    first = (await editor.fixes(uri, at, at))[0]
    (edit,) = first.edit.changes[uri]
    assert (first.title, edit.range, edit.new_text) == (
        "Insert “个”",
        editor.range(uri, at, at),
        "个",
    )
    (deletion,) = await editor.fixes(uri, extra, extra)
    assert (deletion.title, deletion.edit.changes[uri][0].range) == ("Delete “的”", doubled.range)
    await editor.choose(uri, at, "Ignore")
    assert await editor.diagnostics(uri, 1) == [doubled]


def test_a_spans_odds_add_its_start_and_its_end():
    outputs = np.random.default_rng(0).normal(size=(9, OUTPUTS)).astype(np.float32)
    parts, odds = outputs.reshape(9, len(Kind), LONGEST + 1), span_odds(outputs)
    assert odds[2, Kind.W, 3] == parts[2, Kind.W, 3] + parts[5, Kind.W, LONGEST]
    assert np.array_equal(span_odds(torch.tensor(outputs[None]))[0], odds)
    chances = span_probabilities(outputs)
    assert not chances[0].any() and not chances[7, Kind.S, 1:].any() and chances[7, Kind.S, 0] > 0
    assert (chances.sum(axis=2) < 1).all()
