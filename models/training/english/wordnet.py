"""Read Princeton WordNet's database files."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from training.context import Context

PARTS = {"a": "adj", "n": "noun", "v": "verb", "r": "adv"}
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
#: Pointers between senses of like meaning: similar to, see also, hypernym and hyponym.
_LIKE = {"&", "^", "@", "~"}
#: Pointers between a word and one derived from it.
_DERIVED = {"+", "\\", "<"}
Sense = tuple[str, str]  # part of speech and offset


def _entries(path: Path) -> Iterator[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


class WordNet:
    def __init__(self, folder: Path) -> None:
        #: By part and lemma, commonest sense first.
        self.senses: dict[tuple[str, str], list[Sense]] = {}
        self.lemmas: dict[Sense, list[str]] = {}
        self.like: dict[Sense, list[Sense]] = defaultdict(list)
        self.opposite: dict[Sense, list[Sense]] = defaultdict(list)
        self._derived: dict[Sense, list[Sense]] = defaultdict(list)
        self._irregular: dict[tuple[str, str], list[str]] = {}
        for part, name in PARTS.items():
            for fields in _entries(folder / f"index.{name}"):
                self.senses[part, fields[0]] = [(part, at) for at in fields[-int(fields[2]) :]]
            for form, *bases in _entries(folder / f"{name}.exc"):
                self._irregular[part, form] = bases
            for fields in _entries(folder / f"data.{name}"):
                sense, end = (part, fields[0]), 4 + 2 * int(fields[3], 16)
                self.lemmas[sense] = [word.partition("(")[0] for word in fields[4:end:2]]
                for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
                    if fields[at] in _LIKE:
                        self.like[sense].append((part, fields[at + 1]))
                    elif fields[at] in _DERIVED:
                        self._derived[sense].append(
                            (fields[at + 2].replace("s", "a"), fields[at + 1])
                        )
                    elif fields[at] == "!":
                        self.opposite[sense].append((part, fields[at + 1]))

    def base(self, part: str, word: str) -> str | None:
        """The lemma that this word is an inflection of, if any."""
        rules = (rule.split(":") for rule in _ENDINGS[part].split())
        bases = self._irregular.get((part, word)) or [
            word.removesuffix(ending) + plain
            for ending, plain in rules
            if word.endswith(ending) and not word.endswith("ss")
        ]
        return next((b for b in bases if b != word and (part, b) in self.senses), None)

    def family(self, word: str) -> set[str]:
        """The word, and the words that it is derived from or that are derived from it."""
        senses = [sense for part in PARTS for sense in self.senses.get((part, word), ())]
        linked = senses + [other for sense in senses for other in self._derived[sense]]
        kin = {w for sense in linked for w in self.lemmas[sense] if w[:3] == word[:3]}
        return kin | {self.base("v", word) or word}

    def classes(self, word: str) -> str:
        """For each part of speech, a hint of how many senses the word has, and "+" if inflected."""
        marks = []
        for part in PARTS:
            senses = min(len(self.senses.get((part, word), ())), 3)
            marks.append(f"{part}{senses}{'+' if self.base(part, word) else ''}")
        return "".join(marks)


def load_wordnet(context: Context) -> WordNet:
    return WordNet(context.data.files("en.wordnet")[0].parent)
