"""Toned pinyin, for explaining a finding."""

from functools import cache
from pathlib import Path

from zici.chinese.script import simplified
from zici.inference.archives import read_archive


@cache
def _table(models: Path) -> dict[str, str]:
    """Each character's usual reading, and the words that are read otherwise."""
    readings: dict[str, str] = read_archive(models, "chinese-pinyin")["readings"]
    return readings


def syllables(word: str, models: Path) -> list[str]:
    """One for each character. That of a character with no known reading is the character."""
    table, word = _table(models), simplified(word)
    return table.get(word, "").split() or [table.get(c, c) for c in word]


def compared(written: str, meant: str, models: Path) -> tuple[str, str]:
    """A slip is seldom a word, so its unchanged characters are read as in the word meant."""
    own, right = syllables(written, models), syllables(meant, models)
    if len(written) == len(meant) and simplified(written) not in _table(models):
        own = [right[n] if written[n] == meant[n] else own[n] for n in range(len(own))]
    return " ".join(own), " ".join(right)
