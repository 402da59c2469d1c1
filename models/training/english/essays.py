"""Learners' English sentences, with a label for each word."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from training.context import Context
from training.data import Data, Row
from zici.english.lexicon import plain
from zici.english.opinions import Label
from zici.english.tagger import TOKEN
from zici.findings import Edit, edited

#: One essay in this many is kept from the Bi-LSTM and the counts of corrections, for the rankers.
HELD_BACK_EVERY = 7
#: The label of a word that may be right or wrong. torch's losses pass over it.
UNKNOWN = -100


class Labelled(NamedTuple):
    words: list[str]
    labels: list[int]
    #: The one word that was meant, in lower case, at some of the errors.
    meant: dict[int, str]


def correct(words: list[str]) -> Labelled:
    return Labelled(list(words), [Label.CORRECT.value] * len(words), {})


class Essay(NamedTuple):
    """One sentence of an essay."""

    text: str
    written: Labelled
    #: Its words with every error mended, if its set labels them all.
    corrected: list[str]
    held_back: bool


def _held_back(row: Row) -> bool:
    return zlib.crc32(row["id"].rpartition(":")[0].encode()) % HELD_BACK_EVERY == 0


def _with_every_edit(row: Row) -> Essay:
    text, tokens = row["text"], list(TOKEN.finditer(row["text"]))
    labels, meant = [Label.CORRECT.value] * len(tokens), {}
    edits: list[Edit] = []
    for error in row["errors"]:
        start, end, fix = error["start"], error["end"], "".join(error["fixes"][:1])
        if error["fixes"] and (not edits or edits[-1].end <= start):
            edits.append(Edit(start, end, f" {fix} "))
        inside = [
            at for at, token in enumerate(tokens) if start < token.end() and token.start() < end
        ]
        if start == end or text[start:end].lower() == fix.lower():
            continue
        one_for_one = len(inside) == 1 and fix.isalpha()
        for at in inside:
            chosen = one_for_one and error["kind"] != "other"
            labels[at] = (Label.WRONG_CHOICE if chosen else Label.OTHER_ERROR).value
            if one_for_one:
                meant[at] = fix.lower()
    corrected = plain(TOKEN.findall(edited(text, tuple(edits), 0, len(text))))
    written = Labelled(plain([token[0] for token in tokens]), labels, meant)
    return Essay(text, written, corrected, _held_back(row))


def _with_pairs(row: Row) -> Essay:
    """Only the wrong pairs are known: those marked correct hold many errors."""
    tokens = list(TOKEN.finditer(row["text"]))
    labels, meant = [UNKNOWN] * len(tokens), {}
    places = {token.start(): at for at, token in enumerate(tokens)}
    for pair in row["pairs"]:
        if (slot := pair["label"]) in ("adj", "noun") and pair[slot][0] in places:
            labels[at := places[pair[slot][0]]] = Label.WRONG_CHOICE.value
            for fix in filter(None, map(str.split, pair["fixes"][:1])):
                meant[at] = fix[0 if slot == "adj" else -1].lower()
    written = Labelled(plain([token[0] for token in tokens]), labels, meant)
    return Essay(row["text"], written, [], held_back=False)


def read_essays(data: Data) -> Iterator[Essay]:
    yield from map(_with_every_edit, data.rows("en.words-essays"))
    yield from map(_with_pairs, data.rows("en.essays"))


def load_essays(context: Context) -> list[Essay]:
    return [essay for essay in read_essays(context.data) if essay.written.words]
