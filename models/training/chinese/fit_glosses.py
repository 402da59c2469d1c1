"""Choose short meanings for the words of the HSK lists."""

import re

from pypinyin import Style, lazy_pinyin
from pypinyin.contrib.tone_convert import to_tone

from training.chinese.cedict import Entry, read_entries
from training.context import Context, Members
from zici.chinese.grammar.word_classes import MEASURE_WORDS

#: A meaning has as many of the dictionary's first senses as fit in this many letters.
LONGEST = 60
MOST_SENSES, MOST_ENTRIES = 4, 2
#: The parts of speech of function words: preposition, particles, adverb, conjunction, locative.
FUNCTIONS = frozenset("puydcf")
#: The dictionary often starts a function word with its oldest sense, such as "talent" for 才.
#: So one of a single character that is not here gets no meaning.
FUNCTION_WORDS = {
    "的": "de\tof; links a description to a noun",
    "地": "de\t-ly; links a manner to a verb\ndì\tground; land",
    "得": "de\tlinks a verb to its degree or result\ndé\tto get\nděi\tmust",
    "了": "le\tmarks a completed action, or a change",
    "过": "guo\tmarks a past experience\nguò\tto pass; to cross; to spend (time)",
    "着": "zhe\tmarks an action or state that goes on",
    "吗": "ma\tends a yes-or-no question",
    "呢": "ne\tends an open question; what about …?",
    "吧": "ba\tends a suggestion or a guess",
    "把": "bǎ\tputs the object before the verb; measure word for things with handles",
    "被": "bèi\tby (in the passive)",
    "比": "bǐ\tthan; to compare",
    "在": "zài\tat; in; to be at; in the middle of doing",
    "从": "cóng\tfrom; since",
    "离": "lí\taway from (a distance); to leave",
    "对": "duì\ttowards; to; correct; a pair",
    "给": "gěi\tto give; to; for",
    "跟": "gēn\twith; and; to follow",
    "和": "hé\tand; with",
    "与": "yǔ\tand; with (formal)",
    "向": "xiàng\ttowards",
    "往": "wǎng\tin the direction of",
    "为": "wèi\tfor; because of\nwéi\tas; to be",
    "以": "yǐ\tby means of; in order to",
    "由": "yóu\tby; from; up to (someone)",
    "于": "yú\tin; at; to; than (formal)",
    "不": "bù\tnot",
    "没": "méi\tdid not; have not",
    "别": "bié\tdo not; other",
    "才": "cái\tonly then; not until; only just",
    "就": "jiù\tthen; at once; as early as; just",
    "都": "dōu\tall; both; even",
    "也": "yě\talso; too",
    "还": "hái\tstill; also; even more\nhuán\tto give back",
    "又": "yòu\tagain (it has happened); also",
    "再": "zài\tagain (yet to happen); and then",
    "只": "zhǐ\tonly\nzhī\tmeasure word for animals, and for one of a pair",
    "却": "què\tbut; yet",
    "而": "ér\tand; whereas",
    "很": "hěn\tvery",
    "太": "tài\ttoo; extremely",
    "更": "gèng\teven more",
    "最": "zuì\tmost",
    "里": "lǐ\tinside; in",
    "中": "zhōng\tamong; in; middle",
    "上": "shàng\ton; above; previous; to go up; to attend",
    "下": "xià\tunder; next; to go down",
    "只有": "zhǐ yǒu\tonly if; to have only",
    "以为": "yǐ wéi\tto think (usually wrongly)",
    "个": "gè\tthe general measure word",
}


def _toned(pinyin: str) -> str:
    return " ".join(map(to_tone, pinyin.replace("u:", "v").replace("5", "").split()))


def _meaning(senses: list[str]) -> str:
    parts = [part for sense in senses for part in re.split(r"; (?![^()]*\))", sense)]
    kept = parts[:MOST_SENSES]
    while len(kept) > 1 and len("; ".join(kept)) > LONGEST:
        kept.pop()
    return "; ".join(kept)


def _gloss(word: str, parts_of_speech: list[str], entries: list[Entry]) -> str | None:
    """Every reading is given, the usual one first, since only the sentence tells which is meant."""
    if len(entries) > MOST_ENTRIES or (len(word) == 1 and parts_of_speech[0] in FUNCTIONS):
        return None
    usual = " ".join(lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True))
    lines: dict[str, str] = {}
    for entry in sorted(entries, key=lambda own: (own.pinyin != usual, -len(own.senses))):
        senses = [sense.replace("classifier", "measure word") for sense in entry.senses]
        counts = [sense for sense in senses if "measure word" in sense]
        others = [sense for sense in senses if sense not in counts]
        if not counts or not others:
            meaning = _meaning(counts or others)
        elif parts_of_speech[0].startswith("q"):
            meaning = f"{_meaning(counts[:1])}; {_meaning(others[:1])}"
        elif word in MEASURE_WORDS:
            meaning = f"{_meaning(others[:2])}; {_meaning(counts[:1])}"
        else:
            meaning = _meaning(others)
        # An entry may repeat another, for a second Traditional form.
        lines.setdefault(meaning.partition(";")[0], f"{_toned(entry.pinyin)}\t{meaning}")
    return "\n".join(lines.values())


def fit_glosses(context: Context) -> Members:
    """The HSK list's own glosses are not used, since many are a surname's."""
    entries, glosses = read_entries(context.data), {}
    for word, *columns in (line.split("\t") for line in context.data.lines("zh.hsk")):
        if gloss := _gloss(word, columns[4].split(","), entries.get(word, [])):
            glosses[word] = gloss
    return {"glosses": glosses | FUNCTION_WORDS}
