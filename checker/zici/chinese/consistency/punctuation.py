"""A stray, doubled or unpaired mark, and a symbol that stands for a character."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from zici.chinese.consistency.pairs import Mark, unmatched_in, unpaired
from zici.chinese.models import ChineseModels
from zici.chinese.ngrams import log_count
from zici.chinese.script import simplified
from zici.findings import Edit, Flag, Reason
from zici.inference.models import ModelSet
from zici.pipeline.document import DocumentCheck, Placed, visible_offset
from zici.prose.sentences import Sentences

RULE, CONFIDENCE = "zh-punctuation", 0.9
FULL_WIDTH = dict(zip(",.;:?!", "，。；：？！", strict=True))
#: Half-width marks are strays only where there are this many full-width marks for each.
LEAD = 3
#: A doubled mark or a symbol that the document uses this often is a habit.
HABIT = 4
#: With the character in the symbol's place, the corpus must have the three with this log count.
USUAL_TRIGRAM = 3.0

_HAN = "[\u3400-\u9fff]"
_LOOK_ALIKES = dict.fromkeys("—―－─-ーㄧ", "一") | dict(
    zip("ロカニタトエハ", "口力二夕卜工八", strict=True)
)
_SUSPECT = re.compile(
    # A sentence ends at ? and !, so what follows those is looked at later. A dot also joins names.
    f"(?P<narrow>(?<={_HAN})(?:[,;:](?= ?{_HAN})|[?!]$)|(?<={_HAN}{{5}})\\.(?={_HAN}{{5}}))"
    # Three are an ellipsis, and doubled ! and ? are emphasis.
    "|(?P<doubled>(?<![，。、；：])(?:([，。、；：])\\3|[，、；]。|[，、][，、；])(?![，。、；：]))"
    f"|(?P<symbol>(?<={_HAN})[{re.escape(''.join(_LOOK_ALIKES))}\u2f00-\u2fd5](?={_HAN}))"
)
_WIDE = re.compile(f"(?<={_HAN})[，。；：？！]")
_IN_CODE = re.compile(r"[(\[{<][^)\]}>，。]*$|[=|]")
_GOES_ON = re.compile(f" ?{_HAN}")


class _Suspect(NamedTuple):
    flag: Flag
    #: What is counted to tell whether it is the document's habit.
    form: str


def _flag(sentence: str, start: int, end: int, kind: str, new: str | None) -> Flag:
    """The offsets are in the masked sentence."""
    written, low = sentence[start:end], visible_offset(sentence, start)
    fixes = () if new is None else ((Edit(low, low + len(written), new),),)
    return Flag(low, low + len(written), RULE, Reason(kind, written, new or ""), CONFIDENCE, fixes)


class PunctuationCheck(DocumentCheck):
    def __init__(self, models: ModelSet, words: frozenset[str]) -> None:
        super().__init__(models, words)
        self._forms: Counter[str] = Counter()
        self._suspects: dict[str, list[_Suspect]] = {}
        self._unmatched: dict[str, list[Mark]] = {}

    def _character_for(self, sentence: str, at: int) -> str | None:
        """A dash also joins two places, as in 北京—上海, so the corpus must know the result."""
        if not (new := _LOOK_ALIKES.get(sentence[at])):
            return unicodedata.normalize("NFKC", sentence[at])  # a radical, as copied from a PDF
        chinese = self.models.files.shared(ChineseModels)
        text = simplified(sentence[:at]) + new + simplified(sentence[at + 1 :])
        word = chinese.lexicon.word_at(text, at)
        ids = chinese.vocabulary.encode(text[at - 1 : at + 2])[0][1:-1]
        usual = log_count(chinese.counts.ngrams, ids) >= USUAL_TRIGRAM
        return new if usual and word.end - word.start > 1 else None

    def _find(self, sentence: str) -> Iterator[_Suspect]:
        for match in _SUSPECT.finditer(sentence):
            start, end = match.span()
            if match["doubled"]:
                yield _Suspect(_flag(sentence, start, end, "doubled-mark", match[0][-1]), match[0])
            elif match["narrow"] and not _IN_CODE.search(sentence, 0, start):
                yield _Suspect(
                    _flag(sentence, start, end, "half-width", FULL_WIDTH[match[0]]), match[0]
                )
            elif match["symbol"] and (new := self._character_for(sentence, start)):
                yield _Suspect(_flag(sentence, start, end, "look-alike", new), "")

    def count(self, sentence: str, change: int, uses: int) -> None:
        suspects = self._suspects.pop(sentence, None) or list(self._find(sentence))
        for form in (*_WIDE.findall(sentence), *(suspect.form for suspect in suspects)):
            self._forms[form] += change
        self._unmatched.pop(sentence, None)
        if uses and suspects:
            self._suspects[sentence] = suspects
        if uses and (marks := unmatched_in(sentence)):
            self._unmatched[sentence] = marks

    def _is_habit(self, form: str) -> bool:
        if form not in FULL_WIDTH:
            return bool(form) and self._forms[form] >= HABIT
        narrow, wide = (
            sum(self._forms[m] for m in marks) for marks in (FULL_WIDTH, FULL_WIDTH.values())
        )
        own, own_wide = self._forms[form], self._forms[FULL_WIDTH[form]]
        return wide < LEAD * narrow or (own >= HABIT and own > own_wide)

    def flags(self, prose: str, sentences: Sentences) -> Iterator[Placed]:
        habits = {form for form in self._forms if self._is_habit(form)}
        strays = {
            sentence
            for sentence, suspects in self._suspects.items()
            if any(suspect.form not in habits for suspect in suspects)
        }
        for origin, sentence in sentences.among(strays):
            for flag, form in self._suspects[sentence]:
                between_han = form not in ("?", "!") or _GOES_ON.match(
                    prose, origin + len(sentence)
                )
                if form not in habits and between_han:
                    yield Placed(origin, sentence, flag)
        for origin, sentence, at, kind, new in unpaired(prose, sentences, self._unmatched):
            yield Placed(origin, sentence, _flag(sentence, at, at + 1, kind, new))
