"""The fixes for a span whose place and kind are known."""

import random
import re

import pytest

from zici.chinese.grammar.fixes import FixRanker
from zici.chinese.grammar.orders import CLUES, clues, exchanges, orders
from zici.chinese.grammar.spans import Kind, Span
from zici.chinese.grammar.word_classes import partners
from zici.chinese.models import ChineseModels
from zici.inference.encoders.cache import model_set
from zici.inference.models import model_files


def fixes(kind, marked, encoder=None):
    before, old, after = re.split(r"[\[\]]", marked)
    analysis = model_files().shared(ChineseModels).analyse(before + old + after)
    span = Span(kind, 1 + len(before), 1 + len(before + old))
    ranked = model_files().shared(FixRanker)(analysis, span, encoder)
    return [fix.candidate for fix in ranked.scored]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("把 门 没", "没把门"),
        ("他 在 家 今天 休息", "今天他在家休息"),
        ("睡觉 了 一 天", "睡了一天觉"),
        ("生气 他", "生他的气"),
        ("书 了 一 天", "了一天的书"),
        ("见面 朋友", "跟朋友见面"),
        ("把 他 认识", "认识他"),
    ],
)
def test_the_orders_include_moves_splits_and_prepositions(words, meant):
    assert meant in orders(words.split())


def test_each_exchange_gives_the_new_order():
    chance = random.Random(0)
    for _ in range(300):
        old = "".join(chance.choices("甲乙丙丁", k=chance.randint(2, 8)))
        low, middle, high = sorted(chance.sample(range(len(old) + 1), 3))
        new = old[:low] + old[middle:high] + old[low:middle] + old[high:]
        found = list(exchanges(old, new))
        assert bool(found) == (old != new) and len(clues(old, new)) == len(CLUES)
        for before, left, right, after in found:
            assert (before + left + right + after, before + right + left + after) == (old, new)


def test_only_a_pair_that_is_still_open_calls_for_its_partner():
    assert partners("只有每天练习，你", "能学好。") == ["才"]
    assert partners("只有每天练习才能学好，你", "要努力。") == []


@pytest.mark.parametrize(
    ("kind", "marked", "right"),
    [
        (Kind.S, "河里有一[张]很大的鱼。", "条"),
        (Kind.S, "只有每天都认真地听录音和读课文，你[就]能学好。", "才"),
        (Kind.W, "弟弟[把窗户没]关好。", "没把窗户"),
    ],
)
def test_the_first_fix_follows_the_grammar(kind, marked, right):
    assert fixes(kind, marked)[0] == right


def test_the_other_half_of_a_pair_is_proposed_from_afar():
    assert "一边" in fixes(Kind.M, "他一边喝着刚泡好的茶，[]看报纸。")


def test_the_encoder_adds_words_and_keeps_the_meaning(full):
    marked, encoder = "这家工厂每年[发生]很多废水。", model_set("full").encoder("chinese")
    with_encoder = fixes(Kind.S, marked, encoder)
    assert set(with_encoder) > set(fixes(Kind.S, marked))
    assert "产生" in with_encoder[:3]
