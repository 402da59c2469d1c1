"""Near misses of the entries in the user's word list."""

from collections.abc import Iterator
from functools import lru_cache

from zici.chinese.consistency.near_misses import COMMON_WORD, Alphabet, is_slip
from zici.chinese.models import ChineseModels
from zici.chinese.script import HAN, simplified

#: A longer entry is a phrase, and not a term.
LONGEST = 12
#: With more entries of two characters than this, most pairs would be near one by chance.
MOST_PAIRS = 1000


class ListedTerms:
    """It looks up the few spellings near each odd character, so a long list costs no more."""

    def __init__(self, chinese: ChineseModels, words: frozenset[str]) -> None:
        self._chinese, self._words = chinese, words
        terms = [word for word in words if 1 < len(word) <= LONGEST and HAN.fullmatch(word)]
        if sum(len(term) == 2 for term in terms) > MOST_PAIRS:
            terms = [term for term in terms if len(term) > 2]
        self._lengths = sorted({len(term) for term in terms}, reverse=True)
        self._alphabet = Alphabet(chinese, "".join(terms))

    def _odd_places(self, sentence: str) -> Iterator[int]:
        lexicon, at = self._chinese.lexicon, 0
        for word in lexicon.cut(simplified(sentence)):
            if len(word) == 1 or lexicon.scores[word] < COMMON_WORD:
                yield from range(at, at + len(word))
            at += len(word)

    def _terms_at(self, sentence: str, at: int) -> Iterator[tuple[int, str]]:
        """Longest first."""
        alike = sorted(self._alphabet.like(sentence[at]))
        for length in self._lengths if alike else ():
            for start in range(max(at - length + 1, 0), min(at, len(sentence) - length) + 1):
                before, after = sentence[start:at], sentence[at + 1 : start + length]
                yield from (
                    (start, term) for new in alike if (term := before + new + after) in self._words
                )

    def near_misses(self, sentence: str) -> Iterator[tuple[int, str]]:
        """Where each starts, and the entry that was meant."""
        for at in self._odd_places(sentence) if self._lengths else ():
            for start, term in self._terms_at(sentence, at):
                if is_slip(self._chinese, sentence, start, term):
                    yield start, term
                    break


@lru_cache(4)
def listed_terms(chinese: ChineseModels, words: frozenset[str]) -> ListedTerms:
    return ListedTerms(chinese, words)
