"""Which characters names are made of, and new names to put into clean text."""

import math
import random
import re
from collections import Counter

from training.chinese.corpus import Corpus
from training.data import Data
from zici.chinese.lexicon import Lexicon
from zici.chinese.names import Names
from zici.chinese.vocabulary import Vocabulary

#: News introduces people in this way, and writes a dot between the parts of a foreign name.
_INTRODUCED = re.compile(
    "(?:记者|主任|书记|长|教授|经理|村民|负责人|员|师)([\u4e00-\u9fff]{3})(?:说|介绍|表示|告诉|认为)"
)
_DOTTED = re.compile("([\u4e00-\u9fff]{2})·([\u4e00-\u9fff]{2})")
_PLACE_ENDINGS = tuple("省市县区镇乡村")
#: Added to each character's count in the whole text, so that one use in a name says little.
SMOOTHING = 30


def _listed(data: Data, name: str) -> dict[str, int]:
    rows = map(str.split, data.lines(f"zh.{name}"))
    return {row[0]: int(row[1]) for row in rows if len(row) == 2 and row[1].isdigit()}


def known_names(data: Data, least: int) -> list[str]:
    """People and places of three characters or more, with at least this count in their list."""
    found = _listed(data, "people") | _listed(data, "places")
    return [name for name, count in found.items() if len(name) > 2 and count >= least]


def learn_names(corpus: Corpus, data: Data) -> Names:
    lines = data.lines("zh.surnames")
    surnames = {name: round(math.log1p(float(count)), 1) for name, count in map(str.split, lines)}
    text = Vocabulary(corpus.han).decode(corpus.ids.tolist())
    people = {*_INTRODUCED.findall(text), *_listed(data, "people")}
    given = Counter("".join(name[1:] for name in people if name[0] in surnames and len(name) == 3))
    foreign = Counter("".join({part for both in _DOTTED.findall(text) for part in both}))
    uses = Counter(text)

    def scores(counts: Counter[str]) -> dict[str, float]:
        """About the log of how much commoner a character is in these names than elsewhere."""
        scale = uses.total() / counts.total()
        return {
            character: round(math.log1p(scale * (count - 1) / (uses[character] + SMOOTHING)), 1)
            for character, count in sorted(counts.items())
            if count > 1
        }

    return Names(surnames, scores(given), scores(foreign))


class NameGenerator:
    """Puts a name that no text holds in place of a pronoun, or one place in place of another."""

    def __init__(self, names: Names, lexicon: Lexicon, data: Data, chance: random.Random) -> None:
        self._names, self._lexicon, self._random = names, lexicon, chance
        self._places = [name for name in _listed(data, "places") if name.endswith(_PLACE_ENDINGS)]

    def _some(self, scores: dict[str, float], count: int, base: float = math.e) -> str:
        weights = [base**score - 1 for score in scores.values()]
        return "".join(self._random.choices(list(scores), weights, k=count))

    def _person(self) -> str:
        style, names = self._random.random(), self._names
        if style < 0.45:
            return self._some(names.foreign, self._random.randint(2, 5), base=4)
        if style < 0.55:
            return self._random.choice("小阿老") + self._some(names.given, 1)
        return self._some(names.surnames, 1, 2) + self._some(names.given, 1 + (style < 0.87))

    def __call__(self, text: str) -> str:
        for match in re.finditer(f"[他她我{''.join(_PLACE_ENDINGS)}]", text):
            start, end, _ = self._lexicon.word_at(text, match.start())
            if text[start:end] in "他她我":
                return text[:start] + self._person() + text[end:]
            if end - start > 2 and text[start:end].endswith(_PLACE_ENDINGS):
                return text[:start] + self._random.choice(self._places) + text[end:]
        return text
