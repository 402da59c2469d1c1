"""A near miss of a listed word, or of a name or term that the document uses."""

import re
from collections import defaultdict
from collections.abc import Iterator

from zici.chinese.consistency.listed_terms import listed_terms
from zici.chinese.consistency.near_misses import is_slip
from zici.chinese.consistency.own_terms import OwnTerms
from zici.chinese.models import ChineseModels
from zici.findings import Edit, Flag, Reason
from zici.inference.models import ModelSet
from zici.pipeline.document import DocumentCheck, Placed, at_every_use
from zici.prose.marks import HIDDEN
from zici.prose.sentences import Sentences

CONFIDENCE = 0.85
#: Relatives often have names that are alike, and so do another name and a former one.
_OTHER_NAME = re.compile("[姐姊妹哥弟兄]|[双雙]胞胎|[又原别別改化本][名称稱]|[写寫][作成]")


def _flag(sentence: str, start: int, term: str, kind: str) -> Flag:
    written = sentence[start : start + len(term)]
    changes = enumerate(zip(written, term, strict=True), start)
    fix = tuple(Edit(at, at + 1, new) for at, (old, new) in changes if old != new)
    reason = Reason(kind, written, term)
    return Flag(start, start + len(term), "zh-term", reason, CONFIDENCE, (fix,), may_be_meant=True)


class TermCheck(DocumentCheck):
    def __init__(self, models: ModelSet, words: frozenset[str]) -> None:
        super().__init__(models, words)
        self._chinese = models.files.shared(ChineseModels)
        self._listed, self._own = listed_terms(self._chinese, words), OwnTerms(self._chinese)
        #: Each sentence as a reader sees it.
        self._visible: dict[str, str] = {}
        self._listed_flags: dict[str, list[Flag]] = {}
        #: For each rare spelling and its term, the sentences with it, and where it is a slip there.
        self._slips: dict[tuple[str, str], dict[str, list[int]]] = {}

    def _slips_in(self, text: str, spelling: str, term: str) -> list[int]:
        """Two names in one sentence are two people."""
        if term in text or _OTHER_NAME.search(text):
            return []
        starts = (match.start() for match in re.finditer(spelling, text))
        return [start for start in starts if is_slip(self._chinese, text, start, term)]

    def count(self, sentence: str, change: int, uses: int) -> None:
        text = sentence.replace(HIDDEN, "")
        self._own.count(text, change)
        if not uses:
            del self._visible[sentence]
            self._listed_flags.pop(sentence, None)
            for by_sentence in self._slips.values():
                by_sentence.pop(sentence, None)
        elif sentence not in self._visible:
            self._visible[sentence] = text
            if found := [
                _flag(text, *miss, "listed-term") for miss in self._listed.near_misses(text)
            ]:
                self._listed_flags[sentence] = found
            for (spelling, term), by_sentence in self._slips.items():
                if spelling in text:
                    by_sentence[sentence] = self._slips_in(text, spelling, term)

    def _own_flags(self) -> Iterator[tuple[str, Flag]]:
        known, self._slips = self._slips, {}
        for spelling, term in self._own.rare_spellings():
            if (spelling, term) not in known:
                known[spelling, term] = {
                    sentence: self._slips_in(text, spelling, term)
                    for sentence, text in self._visible.items()
                    if spelling in text
                }
            self._slips[spelling, term] = known[spelling, term]
            for sentence, starts in known[spelling, term].items():
                text = self._visible[sentence]
                for start in starts:
                    if whole := self._own.whole_term(text, start, term):
                        yield sentence, _flag(text, *whole, "own-term")

    def flags(self, prose: str, sentences: Sentences) -> list[Placed]:
        flags = defaultdict(list)
        for sentence, listed in self._listed_flags.items():
            flags[sentence] = [
                flag
                for flag in listed
                if not self._own.are_two_names(flag.reason.written, flag.reason.meant)
            ]
        for sentence, flag in self._own_flags():
            flags[sentence].append(flag)
        return at_every_use(flags, sentences)
