"""`zici cged`, and the shared task's files and measures."""

import random

import pytest

from zici import ZiciError
from zici.papers.cged import (
    Error,
    false_positive_rate,
    read_answers,
    read_units,
    scores,
    written,
)

INPUT = (
    "(sid=7)\t这是一个很重要的的问题。\r\n\r\n(sid=a-2)\t今天天气很好。\r\n(sid=9)\t 我今天很高心。"
)
OUTPUT = "7, 9, 9, R\na-2, correct\n9, 6, 7, S\n"


def test_the_answers_are_in_the_tasks_format(run):
    assert run("cged", "-", given=f"\ufeff{INPUT}".encode()) == (0, OUTPUT, "")


def test_a_gold_file_gives_the_scores(run, tmp_path):
    (tmp_path / "in.txt").write_bytes(f"{INPUT}\n(sid=1)\t你好。".encode("gb18030"))
    (tmp_path / "gold.txt").write_bytes(b"7, 8, 8, R\r\n7, 1, 1, M\r\na-2, correct\r\n9, 6, 7, S")
    options = "--gold", "gold.txt", "--encoding", "gb18030"
    code, out, err = run("cged", "in.txt", *options)
    assert (code, err) == (0, "zici: gold.txt: no answer for 1 unit, so not scored\n")
    assert [line.split() for line in out.splitlines()] == [
        ["false", "positive", "rate", "0.0000"],
        ["level", "accuracy", "precision", "recall", "f1"],
        ["detection", "1.0000", "1.0000", "1.0000", "1.0000"],
        ["identification", "1.0000", "1.0000", "0.6667", "0.8000"],
        ["position", "0.6667", "0.5000", "0.3333", "0.4000"],
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["none.txt"], "none.txt: No such file"),
        (["gold.txt"], "gold.txt:1: a line must be like"),
        (["in.txt", "--gold", "in.txt"], "in.txt:1: a line must be like"),
        (["in.txt", "--gold", "gold.txt"], "the input lacks 1 unit, from 8"),
        (["-"], "-: it has no units"),
        (["in.txt", "--models", "full"], "zici models install"),
    ],
)
def test_a_fault_is_named_and_nothing_is_printed(run, tmp_path, options, cause):
    (tmp_path / "in.txt").write_bytes(INPUT.encode())
    (tmp_path / "gold.txt").write_bytes(b"8, correct")
    code, out, err = run("cged", *options)
    assert (code, out, cause in err) == (2, "", True)


def test_two_units_may_not_share_an_id():
    with pytest.raises(ZiciError, match="two different units have the id 1"):
        read_units("(sid=1)\t甲\n(sid=1)\t乙", "in.txt")


def test_other_years_spell_their_answers_differently():
    found = read_answers(
        "1,2,3,Disorder\n1, 4, 4, Missing\n2,\t5,\t6,\tS,\t了解, 理解\n3,correct ", ""
    )
    assert found == {"1": {("W", 2, 3), ("M", 4, 4)}, "2": {("S", 5, 6)}, "3": set()}


def test_written_answers_read_back_and_score_perfectly():
    chance = random.Random(5)
    for _ in range(50):
        answers = {
            f"u{unit}": {
                Error(chance.choice("SRMW"), chance.randint(1, 9), chance.randint(9, 20))
                for _ in range(unit % 3)
            }
            for unit in range(chance.randint(2, 9))
        }
        assert read_answers("\n".join(written(answers)), "") == answers
        assert scores(answers, answers, "position") == (1, 1, 1, 1)


def test_the_measures_on_a_worked_example():
    s, r = Error("S", 1, 2), Error("R", 4, 4)
    gold = {"a": {s, r}, "b": {s}, "c": set(), "d": set(), "e": set()}
    given = {"a": {s, Error("S", 7, 7)}, "b": set(), "c": {r}, "d": set(), "e": set()}
    assert false_positive_rate(given, gold) == pytest.approx(1 / 3)
    assert scores(given, gold, "detection") == pytest.approx((3 / 5, 1 / 2, 1 / 2, 1 / 2))
    assert scores(given, gold, "identification") == pytest.approx((3 / 5, 1 / 2, 1 / 3, 2 / 5))
    assert scores(given, gold, "position") == pytest.approx((3 / 6, 1 / 3, 1 / 3, 1 / 3))
