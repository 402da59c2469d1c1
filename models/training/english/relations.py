"""Which words a learner may write for which: by meaning, by stem and by spelling."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from training.english.wordnet import Sense, WordNet
from zici.english.lexicon import Relation
from zici.inference.runtime import Floats

#: Only a word's commonest senses count, because learners do not know the rest.
SENSES = {"a": 8, "n": 3, "v": 5}
#: How alike two words' partners must be, for a relation to count.
LEAST_COSINE = {
    "a": {Relation.SYNONYM: 0.1, Relation.SIMILAR: 0.3, Relation.COUSIN: 0.5},
    "n": {Relation.SYNONYM: 0.3, Relation.SIMILAR: 0.55},
    "v": {Relation.SYNONYM: 0.2, Relation.SIMILAR: 0.7},
}
MOST_RELATED = 40
#: What one stem's words differ by.
_SUFFIX = re.compile(
    "|e|s|y|ic|ics|ical|al|ial|ual|ive|ative|ous|ious|ful|able|ible|ent|ant|ary|ory|ish|ed|ing|en"
    "|ly|ern|ist|istic|ian|an|ate|ated|ion|ation|ition|sion|tion|ment|ness|ity|ty|ance|ence|ency"
    "|cy|ce|th|ure|age|ery|ry|ship|ism|ice|se|t|d"
)
#: The everyday words for "much" and for "little". Which one a noun takes is mostly convention.
_DEGREES = (
    "big large great huge high heavy strong powerful deep wide hard severe serious sharp intense",
    "small little low light weak slight short mild minor",
)


class Relations:
    """Relates the lemmas of one part of speech. `vectors` are of unit length, commonest first."""

    def __init__(self, wordnet: WordNet, part: str, vectors: dict[str, Floats]) -> None:
        self._wordnet, self._part, self._vectors = wordnet, part, vectors
        self._by_start = defaultdict(list)
        self._by_deletion = defaultdict(set)
        for word in vectors:
            self._by_start[word[:4]].append(word)
            for key in self._deletions(word):
                self._by_deletion[key].add(word)
        self._degrees = [vectors.keys() & group.split() for group in _DEGREES if part == "a"]

    @staticmethod
    def _deletions(word: str) -> list[str]:
        """Two words that share one of these are a letter apart. The first letter must stay."""
        return [word[:at] + word[at + 1 :] for at in range(1, len(word) + 1) if len(word) > 3]

    def _senses(self, word: str) -> list[Sense]:
        return self._wordnet.senses.get((self._part, word), [])[: SENSES[self._part]]

    def _step(self, senses: Iterable[Sense]) -> list[Sense]:
        return [other for sense in senses for other in self._wordnet.like[sense]]

    def _words(self, senses: Iterable[Sense]) -> set[str]:
        return {
            word
            for sense in set(senses)
            for word in self._wordnet.lemmas[sense]
            if word in self._vectors and sense in self._senses(word)
        }

    def _same_stem(self, first: str, second: str) -> bool:
        """Spelling alone would join "state" to "static", so WordNet must link common words too."""
        return any(
            first[:cut] == second[:cut] and all(_SUFFIX.fullmatch(w, cut) for w in (first, second))
            for cut in range(4, min(len(first), len(second)) + 1)
        ) and (
            first not in self._vectors
            or not self._wordnet.family(first).isdisjoint(self._wordnet.family(second))
        )

    def of(self, word: str) -> dict[str, Relation]:
        senses = self._senses(word)
        near = self._step(senses)
        groups: dict[Relation, Iterable[str]] = {
            Relation.SYNONYM: self._words(senses),
            Relation.SIMILAR: self._words(near),
            # Two steps between nouns reach sister terms, such as "cat" from "dog".
            Relation.COUSIN: self._words(self._step(near)) if self._part == "a" else (),
            Relation.STEM: [o for o in self._by_start[word[:4]] if self._same_stem(word, o)],
            Relation.SPELLING: {o for key in self._deletions(word) for o in self._by_deletion[key]},
            Relation.DEGREE: [o for group in self._degrees if word in group for o in group],
        }
        # A word that seldom fills this slot has no partners to compare, so it keeps close kin.
        if (own := self._vectors.get(word)) is None:
            kin = (
                (Relation.STEM, Relation.SYNONYM)
                if self._part == "a"
                else (Relation.STEM, Relation.SPELLING)
            )
            return {other: how for how in reversed(kin) for other in sorted(groups[how])}
        opposites = self._words(o for sense in senses for o in self._wordnet.opposite[sense])
        found: dict[str, Relation] = defaultdict(lambda: Relation(0))
        cosines = {}
        for relation, others in groups.items():
            for other in sorted(set(others) - opposites - {word}):
                cosines[other] = float(np.dot(own, self._vectors[other]))
                if cosines[other] >= LEAST_COSINE[self._part].get(relation, -1):
                    found[other] |= relation
        close = Relation.STEM | Relation.DEGREE | Relation.SYNONYM
        ranked = sorted(found, key=lambda other: -cosines[other] - bool(found[other] & close))
        return {other: found[other] for other in ranked[:MOST_RELATED]}
