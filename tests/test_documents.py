import random
import re

import pytest
from lsprotocol import types

from editor import UNITS, position
from zici.documents.lines import Lines
from zici_server.documents import Document
from zici_server.positions import Positions

PIECES = ["a", "é", "字", "😀", "𠮷", "\n", "\r\n", "\r", "\f", "\x85", "\u2028", "e\u0301"]


def random_text(chance, most):
    return "".join(chance.choices(PIECES, k=chance.randint(0, most)))


def places(text):
    return [at for at in range(len(text) + 1) if not at or text[at - 1 : at + 1] != "\r\n"]


@pytest.mark.parametrize("encoding", UNITS)
def test_positions_and_offsets_agree_in_any_order(encoding):
    chance = random.Random(1)
    for _ in range(200):
        text = random_text(chance, 30)
        positions = Positions(Lines(text), encoding)
        for offset in chance.choices(places(text), k=20):
            assert positions.position(offset) == position(text, offset, encoding)
            assert positions.offset(position(text, offset, encoding)) == offset


@pytest.mark.parametrize(
    ("encoding", "line", "character", "offset"),
    [
        ("utf-16", 0, 99, 2),  # past the end of a line
        ("utf-16", 1, 99, 6),  # past the end of a last line with no newline
        ("utf-16", 9, 0, 6),
        ("utf-16", 0, 2, 1),  # inside a character
        ("utf-8", 0, 5, 1),
    ],
)
def test_positions_outside_the_text_are_clamped(encoding, line, character, offset):
    assert (
        Positions(Lines("好😀\r\n你好"), encoding).offset(types.Position(line, character)) == offset
    )


@pytest.mark.parametrize("encoding", UNITS)
def test_random_edits_give_the_editors_text(encoding):
    chance, text = random.Random(2), ""
    document = Document(types.TextDocumentItem("untitled:1", "plaintext", 1, text), encoding)
    for _ in range(1000):
        start, end = sorted(chance.choices(places(text), k=2))
        new = random_text(chance, 8)
        place = types.Range(position(text, start, encoding), position(text, end, encoding))
        document.change(types.TextDocumentContentChangePartial(place, new))
        text = text[:start] + new + text[end:]
        assert document.text == text
    document.change(types.TextDocumentContentChangeWholeDocument("新"))
    assert document.text == "新"


def test_edited_lines_are_those_of_the_new_text():
    chance, lines = random.Random(2), Lines("")
    for _ in range(3000):
        start = chance.randint(0, len(lines.text))
        end = min(start + chance.randint(0, 5), len(lines.text))
        lines = lines.edited(start, end, "".join(chance.choices("字\r\n", k=chance.randint(0, 4))))
        spans = [lines.span(line) for line in range(len(lines))]
        assert [lines.text[low:high] for low, high in spans] == re.split("\r\n?|\n", lines.text)
