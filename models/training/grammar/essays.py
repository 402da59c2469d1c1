"""The learners' labelled sentences, cut up as the checker cuts them."""

from collections.abc import Iterator
from typing import NamedTuple

from training.context import Context
from training.data import Data, Row, read_rows, set_name
from zici.chinese.grammar.spans import Kind
from zici.chinese.script import simplified
from zici.prose.sentences import sentences

#: One block of rows in this many is kept from the taggers and the rankers of fixes. The language
#: models never read the 2018 set's corrections, so it gives the most.
HELD_BACK_EVERY = {"cged2018": 3, "cged2016-hsk": 16}
BLOCK_ROWS = 20


class Error(NamedTuple):
    """Offsets are in the text. Some sets do not give every fix."""

    kind: Kind
    start: int
    end: int
    fixes: tuple[str, ...] = ()


class Labelled(NamedTuple):
    text: str
    errors: tuple[Error, ...]
    source: str


def labelled_sentences(row: Row, source: str) -> Iterator[Labelled]:
    text = simplified(row["text"])
    for start, sentence in sentences(text):
        end = start + len(sentence)
        errors = tuple(
            Error(
                Kind[e["type"]],
                e["start"] - start,
                e["end"] - start,
                tuple(map(simplified, e["fixes"])),
            )
            for e in row["errors"]
            if start <= e["start"] and e["end"] <= end and (e["start"] < end or end == len(text))
        )
        yield Labelled(sentence, errors, source)


class Essays:
    def __init__(self, data: Data) -> None:
        self.written: list[Labelled] = []
        self.corrected: list[Labelled] = []
        self.held_back: list[Labelled] = []
        for path in data.files("zh.essays") + data.files("zh.more-essays"):
            source = set_name(path)
            every = HELD_BACK_EVERY.get(source)
            for number, row in enumerate(read_rows(path)):
                found = list(labelled_sentences(row, source))
                if every and number // BLOCK_ROWS % every == 1:
                    self.held_back += found
                    continue
                self.written += found
                target = sentences(simplified(row["target"] or ""))
                as_written = {sentence.text for sentence in found}
                self.corrected += [
                    Labelled(s, (), source) for _, s in target if s not in as_written
                ]


def load_essays(context: Context) -> Essays:
    return Essays(context.data)
