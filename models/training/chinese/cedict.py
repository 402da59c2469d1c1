"""Read CC-CEDICT's entries."""

import re
from collections import defaultdict
from typing import NamedTuple

from training.data import Data

_ENTRY = re.compile(r"\S+ (\S+) \[(.+?)\] /(.+)/")
_MEASURE_WORDS = re.compile(r"CL:([^/)]+)")
_SIMPLIFIED = re.compile(r"(\w)\[")
#: A sense that points to another entry, or that a learner will not meet.
_ASIDE = re.compile(
    r"CL:|surname |variant of |^see |^used in |abbr\. |\bpr\. |also written|\[|radical"
    r"|\((?:old|archaic|literary|classical|dialect|slang|vulgar|Tw|Cantonese|Internet[^)]*)\)"
)


class Entry(NamedTuple):
    #: With a number for each tone.
    pinyin: str
    senses: list[str]
    measure_words: list[str]


def read_entries(data: Data) -> dict[str, list[Entry]]:
    """By Simplified word. Names, and entries with no plain sense, are left out."""
    entries = defaultdict(list)
    for line in data.lines("zh.cedict"):
        if line.startswith("#") or not (match := _ENTRY.match(line)):
            continue
        word, pinyin, rest = match.groups()
        senses = [re.sub(r" ?\(CL:[^)]*\)", "", sense) for sense in rest.split("/")]
        plain = [sense for sense in senses if not _ASIDE.search(sense)]
        if plain and pinyin.islower():
            measure_words = _SIMPLIFIED.findall(",".join(_MEASURE_WORDS.findall(rest)))
            entries[word].append(Entry(pinyin, plain, measure_words))
    return dict(entries)
