"""Toned pinyin, for explaining a finding."""

from zici.chinese.script import simplified
from zici.inference.models import ModelFiles


def _table(files: ModelFiles) -> dict[str, str]:
    """Each character's usual reading, and the words that are read otherwise."""
    readings: dict[str, str] = files.read("chinese-pinyin")["readings"]
    return readings


def syllables(word: str, files: ModelFiles) -> list[str]:
    """One for each character. That of a character with no known reading is the character."""
    table, word = files.shared(_table), simplified(word)
    return table.get(word, "").split() or [table.get(c, c) for c in word]


def compared(written: str, meant: str, files: ModelFiles) -> tuple[str, str]:
    """A slip is seldom a word, so its unchanged characters are read as in the word meant."""
    own, right = syllables(written, files), syllables(meant, files)
    if len(written) == len(meant) and simplified(written) not in files.shared(_table):
        own = [right[n] if written[n] == meant[n] else own[n] for n in range(len(own))]
    return " ".join(own), " ".join(right)
