"""The tables of words behave as dictionaries do."""

import random

import pytest

from zici.chinese.word_tables import ABSENT, LONGEST_WORD, text_table

ODD = "\0\uffff\ud83d😀 a"


@pytest.mark.parametrize("size", [0, 1, 200])
def test_a_table_agrees_with_a_dictionary(size):
    chance = random.Random(size)

    def text(characters, least, most):
        return "".join(chance.choices(characters, k=chance.randint(least, most)))

    plain = {text("一二三龥", 1, LONGEST_WORD): text("甲乙😀", 0, 3) for _ in range(size)}
    table, words = text_table(plain), list(plain)
    assert dict(table) == plain
    for _ in range(200):
        asked = text("一二三龥" * 5 + ODD, 0, 7)
        assert (table.get(asked), asked in table) == (plain.get(asked), asked in plain)
        stretches = [
            [asked[at : at + n] if at + n <= len(asked) else "" for n in range(1, LONGEST_WORD + 1)]
            for at in range(len(asked))
        ]
        expected = [[words.index(s) if s in plain else ABSENT for s in row] for row in stretches]
        assert table.numbers_in(asked).tolist() == expected
