"""The names and terms that a document keeps using, and the spellings in it that are near them."""

import re
from collections import Counter, defaultdict

from zici.chinese.consistency.near_misses import Alphabet, corpus_log_count
from zici.chinese.models import ChineseModels
from zici.chinese.script import HAN, simplified

#: By its length, how often a string must be used to be a term. A longer term is found by its parts.
LEAST_USES = {2: 5, 3: 3}
#: A near spelling that is used more than once is a slip only if the term is this many times as
#: common. Otherwise it is a second name.
LEAD = 10
#: A string with a higher log count in the corpus is ordinary language, and no term.
ORDINARY = {2: 5.0, 3: 6.5}
#: A term goes on for as long as this share of its uses do, up to this length.
COHESION, LONGEST = 0.7, 8
_FUNCTION_WORD = re.compile("[的了是在和与與也就都不这這那有我你他她它们們个個把被对對说說]")


def _strings(sentence: str) -> list[str]:
    runs = HAN.findall(sentence)
    return [run[at : at + n] for n in LEAST_USES for run in runs for at in range(len(run) - n + 1)]


def _blanks(string: str) -> tuple[str, ...]:
    """The string with each character left out in turn. Written out, it is several times as fast."""
    first, last = string[0], string[-1]
    if len(string) == 2:
        return f"_{last}", f"{first}_"
    return f"_{string[1:]}", f"{first}_{last}", f"{string[:2]}_"


class OwnTerms:
    def __init__(self, chinese: ChineseModels) -> None:
        self._chinese, self._alphabet = chinese, Alphabet(chinese)
        self._uses: Counter[str] = Counter()
        self._terms_by_blank: dict[str, set[str]] = defaultdict(set)
        #: Each spelling in the document that is one like character away from a term, with the term.
        self._near: set[tuple[str, str]] = set()

    def _is_term(self, string: str) -> bool:
        if _FUNCTION_WORD.search(string):
            return False
        if len(string) == 2 and not self._chinese.counts.names.could_be_name(simplified(string)):
            return False
        return corpus_log_count(self._chinese, string) <= ORDINARY[len(string)]

    def _add_term(self, term: str) -> None:
        for at, blank in enumerate(_blanks(term)):
            self._terms_by_blank[blank].add(term)
            spellings = (blank.replace("_", other) for other in self._alphabet.like(term[at]))
            self._near.update((spelling, term) for spelling in spellings if spelling in self._uses)

    def _add_spelling(self, spelling: str) -> None:
        blanks = _blanks(spelling)
        if self._terms_by_blank.keys().isdisjoint(blanks):
            return
        for at, blank in enumerate(blanks):
            for term in self._terms_by_blank.get(blank, ()):
                if spelling[at] in self._alphabet.like(term[at]):
                    self._near.add((spelling, term))

    def _drop_term(self, term: str) -> None:
        for blank in _blanks(term):
            self._terms_by_blank[blank].discard(term)
            if not self._terms_by_blank[blank]:
                del self._terms_by_blank[blank]

    def count(self, sentence: str, change: int) -> None:
        if change > 0:
            self._alphabet.add("".join(HAN.findall(sentence)))
        for string in _strings(sentence):
            before, least = self._uses.get(string, 0), LEAST_USES[len(string)]
            self._uses[string] = now = before + change
            if not now:
                del self._uses[string]
            elif not before and self._terms_by_blank:
                self._add_spelling(string)
            if before < least <= now and self._is_term(string):
                self._add_term(string)
            elif now < least <= before:
                self._drop_term(string)

    def _uses_of(self, string: str) -> int:
        """For a long string, those of its rarest part."""
        size = min(len(string), max(LEAST_USES))
        return min(self._uses[string[at : at + size]] for at in range(len(string) - size + 1))

    def are_two_names(self, spelling: str, term: str) -> bool:
        """Whether the document uses both, and the spelling too often for a slip."""
        own = self._uses_of(spelling)
        return own > 1 and 0 < self._uses_of(term) < LEAD * own

    def rare_spellings(self) -> list[tuple[str, str]]:
        """Those that may be slips, each with its term. The longest and the commonest are first."""
        uses = self._uses
        self._near = {
            (spelling, term)
            for spelling, term in self._near
            if spelling in uses and uses[term] >= LEAST_USES[len(term)]
        }
        rare = [pair for pair in self._near if not self.are_two_names(*pair)]
        return sorted(rare, key=lambda pair: (-len(pair[1]), -uses[pair[1]], pair))

    def whole_term(self, sentence: str, start: int, term: str) -> tuple[int, str] | None:
        """Widen a term at `start` to all of the name that it is part of.

        None if the document has it only inside a longer phrase, which is not here.
        """
        text, end = sentence[:start] + term + sentence[start + len(term) :], start + len(term)
        least, size = COHESION * self._uses[term], max(LEAST_USES)
        changed = next(at for at in range(start, end) if text[at] != sentence[at])

        def coheres(string: str) -> bool:
            often = len(string) == size and self._uses.get(string, 0) >= least
            return often and not _FUNCTION_WORD.search(string)

        while end - start < LONGEST and start and coheres(text[start - 1 : start - 1 + size]):
            start -= 1
        while end - start < LONGEST and coheres(text[max(end + 1 - size, 0) : end + 1]):
            end += 1
        # The term's character may be half of a word, whose other half this sentence lacks.
        head, tail = text[start : start + size - 1], text[end - size + 1 : end]
        if changed == start and any(coheres(other + head) for other in self._alphabet):
            return None
        if changed == end - 1 and any(coheres(tail + other) for other in self._alphabet):
            return None
        return start, text[start:end]
