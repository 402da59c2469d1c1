"""A character too many, too few or out of order, and the document as evidence."""

import random
from dataclasses import replace

import numpy as np
import pytest

from reading import corrected
from training.chinese.examples import Example, placed_examples, smallest_edit
from zici import Checker
from zici.chinese.ngrams import BASE
from zici.chinese.sentence import changed
from zici.chinese.spelling.cascade import Cascade
from zici.chinese.spelling.dictionary import Dictionary
from zici.chinese.spelling.document import Usage
from zici.engine.terms import Terms
from zici.findings import Edit, Flag, Reason, edited
from zici.inference.models import model_files
from zici.prose.marks import HIDDEN


@pytest.fixture(scope="module")
def cascade():
    return model_files().shared(Cascade)


@pytest.mark.parametrize("models", ["bundled", "full"])
@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("zh-redundant", "这个方法可以提高程序的运行效率率。", "这个方法可以提高程序的运行效率。"),
        ("zh-redundant", "如果如果文件不存在，程序会报错。", "如果文件不存在，程序会报错。"),
        ("zh-missing", "这件事引起了社会各界的广关注。", "这件事引起了社会各界的广泛关注。"),
        (
            "zh-missing",
            "這件事引起了社會各界的廣泛關，大家都在討論。",
            "這件事引起了社會各界的廣泛關注，大家都在討論。",
        ),
        ("zh-order", "我们必须尽快决解这个问题。", "我们必须尽快解决这个问题。"),
    ],
)
def test_the_default_mends_slips_of_the_keys(request, models, code, typed, meant):
    if models == "full":
        request.getfixturevalue("full")
    (finding,) = Checker(models=models).check(typed)
    assert (finding.code, corrected(typed, [finding])) == (code, meant)


def test_the_gate_passes_plain_sentences_and_keeps_a_typo_s_fix(cascade):
    plain, wrong = map(cascade.models.analyse, ("我们今天下午去图书馆。", "我今天很高心。"))
    assert cascade.everything(plain).candidates
    assert not cascade.everything(plain, gated=True).candidates
    gated, every = (
        {own.edit for own in cascade.everything(wrong, gated=gated).candidates}
        for gated in (True, False)
    )
    assert (6, 1, (cascade.models.vocabulary.ids["兴"],)) in gated <= every


def test_the_default_needs_no_tagger(tmp_path, monkeypatch):
    for path in model_files().folder.glob("*.zip"):
        if not path.name.startswith("grammar"):
            (tmp_path / path.name).write_bytes(path.read_bytes())
    monkeypatch.setenv("ZICI_MODEL_DIR", str(tmp_path))
    assert [f.code for f in Checker().check("这是一个很重要的的问题。")] == ["zh-redundant"]


def test_every_candidate_changes_only_han_and_no_two_are_the_same(cascade):
    chance, models = random.Random(2), cascade.models
    pieces = [*"的了他很在不，。a𠮷 ", "我们", "问题", "学习", "一个", "高心", "12"]
    operations = set()
    for _ in range(150):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 12))) + "好"
        analysis = models.analyse(text)
        candidates = cascade.everything(analysis).candidates
        results = [changed(text, c.changes(analysis, models.vocabulary)) for c in candidates]
        operations |= {candidate.operation for candidate in candidates}
        assert text not in results and len({c.edit for c in candidates}) == len(candidates)
        for result in results:
            others = [[c for c in t if c.isascii() or c in "，。"] for t in (text, result)]
            assert others[0] == others[1], (text, result)
    assert len(operations) == 4


@pytest.mark.parametrize(("word", "listed"), [("出锅", True), ("液面", True), ("锅液", False)])
def test_the_dictionary_knows_words_of_other_fields(cascade, word, listed):
    first, second = (cascade.models.vocabulary.ids[character] + 1 for character in word)
    found = model_files().shared(Dictionary).look_up(np.array([first + second * BASE], np.uint64))
    assert bool(found.commonness[0] or found.headword[0]) == listed


def flag_on(sentence, confidence):
    at = sentence.index("方岸")
    reason, fix = Reason("same-sound", "方岸", "方案"), (Edit(at + 1, at + 2, "案"),)
    return sentence, Flag(at, at + 2, "zh-selection", reason, confidence, (fix,), threshold=0.5)


USES = ["工程师调整了{}。", "新的{}明天上线。", "我们测试过三种{}。", "该{}已经用了两年。"]
DOUBTED = "他们正在讨论这个方岸。"


def weighed(confidence, others, also_flagged=()):
    flags = [flag_on(DOUBTED, confidence), *(flag_on(text, 0.95) for text in also_flagged)]
    return Terms().weighed({DOUBTED, *others}, flags, model_files())[0]


def test_a_sentence_alone_keeps_its_confidence():
    assert weighed(0.6, ["今天天气很好。"]).confidence == 0.6
    assert weighed(0.4, ["今天天气很好。"]) is None


def test_a_term_that_draws_no_doubt_elsewhere_is_spared():
    assert weighed(0.6, [use.format("方岸") for use in USES]) is None


def test_a_mistake_that_is_doubted_at_every_use_stays():
    uses = [use.format("方岸") for use in USES]
    assert weighed(0.85, uses, also_flagged=uses)


def test_right_spellings_elsewhere_bring_out_a_doubtful_slip():
    assert weighed(0.48, [use.format("这个方案") for use in USES]).confidence > 0.5


def test_the_checker_weighs_a_finding_against_its_document():
    check, uses = Checker(sensitivity=1).check, [use.format("这个方岸") for use in USES]
    (alone,), among = check(DOUBTED), check(DOUBTED + "".join(uses))
    assert all(f.confidence < alone.confidence for f in among if f.start == alone.start)
    assert check(DOUBTED) == [alone]


def test_a_sentence_in_other_markup_is_no_further_use(check):
    plain, marked = "这件事引起了社会各界的广关注。", "这件事**引起**了社会各界的广关注。"
    (alone,), both = check(plain), check(f"{marked}\n\n{plain}", "markdown")
    assert [finding.confidence for finding in both] == [alone.confidence] * 2


def test_counts_after_edits_equal_a_fresh_count():
    chance, terms, flags = random.Random(3), Terms(), [flag_on(DOUBTED, 0.6)]
    pool = [
        use.format(word) for use in USES for word in ("方岸", "方案", "这个方案", f"方{HIDDEN}岸")
    ]
    seen = set()
    for _ in range(60):
        sentences = {DOUBTED, *chance.sample(pool, chance.randint(0, len(pool)))}
        asked = [(text, replace(flag, threshold=chance.choice((0, 0.5)))) for text, flag in flags]
        (usage,) = terms.usages(sentences, asked)
        assert [usage] == Terms().usages(sentences, asked)
        seen.add(usage)
    assert Usage() in seen and len(seen) > 10


def test_the_smallest_edit_gives_the_new_text():
    chance = random.Random(5)
    for _ in range(300):
        old, new = ("".join(chance.choices("我们的", k=chance.randint(0, 5))) for _ in range(2))
        assert edited(old, (smallest_edit(old, new),), 0, len(old)) == new


def test_labels_say_which_changes_are_right():
    errors = [
        {"start": 3, "end": 4, "type": "S", "fixes": ["事"]},
        {"start": 4, "end": 5, "type": "S", "fixes": ["件"]},
        {"start": 6, "end": 7, "type": "R", "fixes": []},
    ]
    row = {"text": "好的。时间的的监听。", "errors": errors}
    (_, clean), (at, example) = placed_examples(row, "set")
    assert (clean, at, example.target) == (Example("好的。", (), "set"), 3, "事件的监听。")
    for result in ("事件的的监听。", "事间的的监听。", "时间的监听。"):
        assert example.is_mended_as(result)
    assert not example.is_mended_as("实践的的监听。") and not example.is_mended_as("时间的的听。")
