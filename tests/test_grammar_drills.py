"""The errors on grammar points that the taggers are trained on, and the batches that hold them."""

from itertools import cycle, islice
from random import Random

import numpy as np
import pytest

from training.chinese.cedict import Entry
from training.grammar.batches import IGNORED, batched, encoded
from training.grammar.essays import Error, Labelled
from training.grammar.points.drills import Drills
from training.grammar.points.generator import RULES, GrammarPoints
from training.grammar.points.look_alikes import LOOK_ALIKES
from training.grammar.points.measures import MeasureWords, listed_measures
from training.grammar.points.variants import VARIANTS, recast
from training.grammar.points.words import WordMarker, unmarked
from zici.chinese.grammar.spans import Kind
from zici.chinese.grammar.tagger_inputs import tagger_inputs
from zici.chinese.models import ChineseModels
from zici.inference.models import model_files

WORDS = {"n": "书 裤子 作业 门 汉语 觉 面", "v": "做 去 睡 见 学 来 完 看", "a": "高"}
HSK = [[word, "", "", "", "", tag, ""] for tag, own in WORDS.items() for word in own.split()]
CEDICT = {"裤子": [Entry("ku4 zi5", ["trousers"], ["条"])]}
IN_PRINT = {"条裤子": 6.0, "个裤子": 4.0}

CASES = [
    ("我买了一条裤子。", "我买了一[件]裤子。", Kind.S),
    ("我有三本书。", "我有三[]书。", Kind.M),
    ("他有两个孩子。", "他有[二]个孩子。", Kind.S),
    ("我没把作业做完。", "我[把作业没]做完。", Kind.W),
    ("作业没被他做完。", "作业[被他没]做完。", Kind.W),
    ("他比我高。", "他比我[很]高。", Kind.R),
    ("他跟我一样高。", "他跟我[高一样]。", Kind.W),
    ("我昨天没去学校。", "我昨天没去[了]学校。", Kind.R),
    ("我去过北京。", "我去[北京过]。", Kind.W),
    ("我没去过北京。", "我[不]去过北京。", Kind.S),
    ("虽然很累，但是我很高兴。", "虽然很累，[所以]我很高兴。", Kind.S),
    ("我明天去学校。", "我[去学校明天]。", Kind.W),
    ("我在图书馆看书。", "我[看书在图书馆]。", Kind.W),
    ("我们都是学生。", "[都我们]是学生。", Kind.W),
    ("我想跟他见面。", "我想[见面他]。", Kind.W),
    ("我睡了八个小时觉。", "我睡[觉了八个小时]。", Kind.W),
    ("你是不是老师？", "你是不是老师[吗]？", Kind.R),
    ("他很高。", "他[是]高。", Kind.S),
    ("他跑得很快。", "他跑[]很快。", Kind.M),
    ("我有点儿累。", "我[一点儿]累。", Kind.S),
    ("书在桌子上。", "书在桌子[]。", Kind.M),
]
#: Each would be good Chinese.
NEVER = [
    ("我买了一条裤子。", "我买了一个裤子。"),
    ("我在北京住。", "我住在北京。"),
    ("我有两位老师。", "我有二位老师。"),
    ("我三天没看书。", "我三天没看书了。"),
]


@pytest.fixture(scope="module")
def points():
    measures = MeasureWords(listed_measures(HSK, CEDICT), lambda text: IN_PRINT.get(text, 0))
    return GrammarPoints(WordMarker(HSK), measures)


def made_from(text, points, rules=RULES):
    chance, marked = Random(0), points.mark(text)
    fitting = [rule for rule in rules if points.fits(rule, marked)]
    return {points.apply(rule, text, chance) for rule in fitting for _ in range(60)}


@pytest.mark.parametrize(("right", "wrong", "kind"), CASES)
def test_a_grammar_point_is_spoilt_and_its_fix_restores_it(points, right, wrong, kind):
    found = set()
    for text, ((own_kind, start, end, (fix,)),), _ in made_from(right, points):
        assert text[:start] + fix + text[end:] == right != text
        assert (start == end, fix == "") == (own_kind == Kind.M, own_kind == Kind.R)
        found.add((f"{text[:start]}[{text[start:end]}]{text[end:]}", own_kind))
    assert (wrong, kind) in found


@pytest.mark.parametrize(("text", "acceptable"), NEVER)
def test_good_chinese_is_not_made_as_an_error(points, text, acceptable):
    assert acceptable not in {made.text for made in made_from(text, points)}


def test_a_variant_is_another_correct_sentence(points):
    assert "我没把作业做完。" in {s.text for s in made_from("我把作业做完了。", points, VARIANTS)}


@pytest.mark.parametrize(
    "text, correct",
    [("我去学校。", "我每天吃了早饭就去学校。"), ("他是谁？", "你知道他是谁吗？")],
)
def test_a_look_alike_is_drilled_as_correct(points, text, correct):
    texts = [[]] * len(RULES) + [[text]] * len(LOOK_ALIKES)
    drills, chance = Drills(points, texts), Random(0)
    made = {sentence for _ in range(3000) for sentence in drills.pair(chance)}
    assert correct in {sentence.text for sentence in made}
    assert not any(sentence.errors for sentence in made)


def test_a_word_is_recast_only_where_it_stands_alone(points):
    chance, marked = Random(0), points.mark("他喜欢你妈妈。")
    found = {recast(marked, chance) for _ in range(100)}
    assert len(found) > 3 and all(text.endswith("喜欢你妈妈。") for text in found)


def test_marks_keep_the_offsets_of_any_text(points):
    text = "他用 iPhone 15 😀 比我快。"
    assert unmarked(points.mark(text)) == text.upper()


def test_each_error_for_the_rankers_has_its_twin(points):
    found = points.with_twins([right for right, _, _ in CASES], 12, Random(0))
    assert [sentence.source for sentence in found] == ["point", "twin"] * 12
    for (text, ((_, start, end, (fix,)),), _), twin in zip(found[::2], found[1::2], strict=True):
        assert text[:start] + fix + text[end:] == twin.text


def test_a_batch_keeps_its_labels_and_ignores_its_padding():
    vocabulary = model_files().shared(ChineseModels).vocabulary
    wrong = Labelled("他比我很高。", (Error(Kind.R, 3, 4),), "")
    sentences = cycle([wrong, *(Labelled("好" * n, (), "") for n in range(1, 40))])
    errors = 0
    for batch in islice(batched(sentences, vocabulary, 1, Random(0)), 40):
        for written, lengths in zip(batch.written, batch.lengths, strict=True):
            assert (lengths[len(written) :] == IGNORED).all()
            labels = np.argwhere(lengths[: len(written)]).tolist()
            assert labels == ([[4, Kind.R]] if "比" in written else [])
            errors += len(labels)
    assert errors > 30


def test_a_row_s_text_gives_the_tagger_the_inputs_of_the_sentence():
    chinese = model_files().shared(ChineseModels)
    for text in ("他比我很高。", "他用 iPhone 15 Pro 😀 比我快，2 0 倍。"):
        written = encoded(Labelled(text, (), ""), chinese.vocabulary).written
        own, served = (tagger_inputs(chinese.analyse(t), chinese.counts) for t in (written, text))
        assert np.array_equal(own, served)
