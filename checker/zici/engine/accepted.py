"""The user's accepted words."""

import re
from collections.abc import Iterable
from functools import lru_cache

from zici.findings import Flag

_INSIDE_WORD = re.compile("[A-Za-z]{2}")


class AcceptedWords:
    def __init__(self, words: Iterable[str]) -> None:
        self._words = {word.strip().lower() for word in words} - {""}
        self._lengths = {len(word) for word in self._words}

    def _stands_at(self, sentence: str, start: int, end: int) -> bool:
        return sentence[start:end].lower() in self._words and not any(
            edge and _INSIDE_WORD.match(sentence, edge - 1) for edge in (start, end)
        )

    def protect(self, sentence: str, flag: Flag) -> bool:
        """Whether the flag is about characters of an accepted word, or a gap inside one."""
        places = [edit[:2] for edit in flag.fixes[0]] if flag.fixes else [(flag.start, flag.end)]
        return any(
            self._stands_at(sentence, start, start + length)
            for low, high in places
            for length in self._lengths
            for start in range(max(low - length + 1, 0), high)
        )


@lru_cache(4)
def accepted_words(words: frozenset[str]) -> AcceptedWords:
    """A list can have 100,000 words, so all the texts that use it share one."""
    return AcceptedWords(words)
