"""Short meanings of common words, for explaining a finding."""

from typing import NamedTuple

from zici.chinese.script import simplified
from zici.inference.models import ModelFiles


class Gloss(NamedTuple):
    pinyin: str
    meaning: str


def _table(files: ModelFiles) -> dict[str, str]:
    """A line for each reading, with a tab before its meaning. Lists would take far more memory."""
    table: dict[str, str] = files.read("chinese-glosses")["glosses"]
    return table


def glosses(word: str, files: ModelFiles) -> list[Gloss]:
    """One for each reading of the word, and none for a word that the table lacks."""
    lines = files.shared(_table).get(simplified(word), "").splitlines()
    return [Gloss(*line.split("\t")) for line in lines]
