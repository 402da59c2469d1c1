"""A stray Traditional character in Simplified text, or the reverse."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from zici.chinese.models import ChineseModels
from zici.chinese.registers import is_japanese
from zici.chinese.script import HAN, Script, leaning, simplified
from zici.findings import Edit, Flag, Reason
from zici.inference.models import ModelSet
from zici.pipeline.document import DocumentCheck, Placed, at_every_use
from zici.prose.marks import HIDDEN
from zici.prose.sentences import Sentences

SIMPLIFIED, TRADITIONAL = -1, 1
#: A document has a script if at least this many of its characters show it, and this many for each
#: one that shows the other.
LEAST_USES, LEAD = 4, 4
#: A character typical of surnames has at least this score.
SURNAME = 7.0
#: The log probabilities from which a word, and a character alone, are common, and from which a
#: character is too common for a name.
COMMON_WORD, COMMON_CHARACTER, FUNCTION_WORD = -13.0, -10.0, -7.5
CONFIDENCE = 0.9
_QUOTED = re.compile('[“「『‘《〈（(【"][^”」』’》〉）)】"]*|^[^“「『‘《〈（(【]*[”」』’》〉）)】]')
_ABOUT_SCRIPTS = re.compile("[繁简簡正异異][体體]|[简簡]化字|写作|寫作|[写寫]成|[这這][个個]字")


@cache
def _side(character: str) -> int:
    """GB2312 has 後, although it is only ever Traditional today."""
    return TRADITIONAL if character == "後" else leaning(character)


class ScriptCheck(DocumentCheck):
    def __init__(self, models: ModelSet, words: frozenset[str]) -> None:
        super().__init__(models, words)
        self._uses: Counter[int] = Counter()
        #: For each script, the sentences in which it is the minority, with their flags once known.
        self._mixed: dict[int, dict[str, list[Flag] | None]] = {SIMPLIFIED: {}, TRADITIONAL: {}}

    def count(self, sentence: str, change: int, uses: int) -> None:
        sides = Counter(map(_side, "".join(HAN.findall(sentence))))
        for side, mixed in self._mixed.items():
            self._uses[side] += change * sides[side]
            # A sentence that is mostly in the other script is a quotation.
            if uses and 0 < sides[side] <= max(sides[-side], 1):
                mixed.setdefault(sentence, None)
            else:
                mixed.pop(sentence, None)

    def flags(self, prose: str, sentences: Sentences) -> list[Placed]:
        for stray, mixed in self._mixed.items():
            if self._uses[-stray] >= max(LEAST_USES, LEAD * self._uses[stray]):
                for sentence, known in mixed.items():
                    if known is None:
                        mixed[sentence] = list(self._strays(sentence.replace(HIDDEN, ""), stray))
                return at_every_use({s: own for s, own in mixed.items() if own}, sentences)
        return []

    def _may_be_in_name(self, text: str, at: int) -> bool:
        """People keep their own form of a character. Inside a common word, it is no name."""
        chinese = self.models.files.shared(ChineseModels)
        start, end, _ = chinese.lexicon.word_at(text, at)
        score = chinese.lexicon.scores.get(text[start:end], chinese.lexicon.unknown)
        if end - start > 1:
            return score < COMMON_WORD
        surnames = chinese.counts.names.surnames
        after_surname = any(surnames.get(c, 0) >= SURNAME for c in text[max(at - 2, 0) : at + 1])
        return score < COMMON_CHARACTER or (after_surname and score < FUNCTION_WORD)

    def _strays(self, text: str, side: int) -> Iterator[Flag]:
        if _ABOUT_SCRIPTS.search(text) or is_japanese(text):
            return
        in_simplified = simplified(text)
        if side == TRADITIONAL:
            meant, kind = in_simplified, "traditional"
        else:
            meant, kind = Script(traditional=True).write(in_simplified), "simplified"
        quoted = {at for match in _QUOTED.finditer(text) for at in range(*match.span())}
        for at, (old, new) in enumerate(zip(text, meant, strict=True)):
            stray = old != new and _side(old) == side and at not in quoted
            if stray and not self._may_be_in_name(in_simplified, at):
                fix = (Edit(at, at + 1, new),)
                yield Flag(at, at + 1, "zh-script", Reason(kind, old, new), CONFIDENCE, (fix,))
