"""Every word that a fix may bring in, in arrays with a row for each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from zici.chinese.grammar.corrections import Corrections
from zici.chinese.grammar.word_classes import CLASSES
from zici.chinese.lexicon import Lexicon
from zici.chinese.vocabulary import Ids, Vocabulary
from zici.chinese.word_tables import LONGEST_WORD
from zici.inference.runtime import Floats

#: Words of one or two characters are taken from so many of the commonest, and longer ones, such as
#: idioms, from so many.
_COMMON_WORDS, _LONG_WORDS = 15_000, 50_000


class FixWords:
    def __init__(self, vocabulary: Vocabulary, lexicon: Lexicon, corrections: Corrections) -> None:
        common = [word for word in lexicon.words[:_COMMON_WORDS].tolist() if len(word) <= 2]
        common += [word for word in lexicon.words[:_LONG_WORDS].tolist() if len(word) > 2]
        meant: Counter[str] = Counter()
        for record in corrections.swapped.values():
            meant.update(record)
        synonyms = " ".join(corrections.synonyms.values()).split()
        closed = [word for members in CLASSES for word in members]
        listed = np.unique([*common, *meant, *synonyms, *closed, *corrections.translations])
        ids, lengths = vocabulary.spelt(listed, LONGEST_WORD)
        self.texts, self.ids, self.lengths = (a[lengths > 0] for a in (listed, ids, lengths))
        self._by_place = np.ascontiguousarray(self.ids.T)
        self.first = self.ids[:, 0].astype(np.intp)
        self.last = self.ids[np.arange(len(self.ids)), self.lengths - 1].astype(np.intp)
        self.single, self.double, self.longer = map(
            np.flatnonzero, (self.lengths == 1, self.lengths == 2, self.lengths > 1)
        )
        scores = [lexicon.scores.get(word, lexicon.unknown) for word in self.texts.tolist()]
        self.scores = np.array(scores, "f4")
        self.omitted, self.meant = self.times(corrections.swapped[""]), self.times(meant)
        self.classes = {members: self.rows(members) for members in CLASSES}
        self._translations = corrections.translations
        self._index_translations()

    def _index_translations(self) -> None:
        """An English word that defines few words says more about each (tf-idf)."""
        defined = defaultdict(list)
        for row, word in enumerate(self.texts.tolist()):
            for english in self._translations.get(word, "").split():
                defined[english].append(row)
        self._defined = {english: np.array(rows, np.int32) for english, rows in defined.items()}
        squares = np.full(len(self.texts), 1e-6, dtype=np.float32)
        for rows in self._defined.values():
            squares[rows] += self._weight(rows)
        self._norms = np.sqrt(squares)

    def _weight(self, rows: np.ndarray) -> float:
        return float(np.log(len(self.texts) / len(rows)) ** 2)

    def rows(self, words: Iterable[str]) -> Ids:
        """Those of the words that are here."""
        wanted = np.array(list(words), dtype=np.str_)
        rows = self.texts.searchsorted(wanted.astype(self.texts.dtype)).clip(
            max=len(self.texts) - 1
        )
        found: Ids = rows[self.texts[rows] == wanted]
        return found

    def times(self, record: Mapping[str, int]) -> Floats:
        rows, times = self.rows(record), np.zeros(len(self.texts), dtype=np.float32)
        times[rows] = [record[word] for word in self.texts[rows].tolist()]
        return times

    def shared(self, ids: Ids) -> Ids:
        """For each word, how many of these tokens it has."""
        counts = np.zeros(len(self.texts), dtype=np.int64)
        for token in set(ids.tolist()):
            counts += np.logical_or.reduce(self._by_place == token)
        return counts

    def likeness(self, word: str) -> Floats:
        """For each word, the cosine between its translations and this one's."""
        shared = np.zeros(len(self.texts), dtype=np.float32)
        for english in self._translations.get(word, "").split():
            if (rows := self._defined.get(english)) is not None:
                shared[rows] += self._weight(rows)
        cosines: Floats = shared / self._norms / np.sqrt(shared.max() + 1e-6)
        return cosines


def best(rows: Ids, most: int, scores: Floats) -> list[int]:
    """Those of the rows with the highest scores, in no order."""
    if len(rows) > most:
        rows = rows[np.argpartition(-scores[rows], most)[:most]]
    return list(rows.tolist())
