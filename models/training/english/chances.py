"""How likely a learner is to write one word for another."""

from collections import Counter

import numpy as np

from training.english.essays import Essay
from zici.english.lexicon import Relation
from zici.inference.runtime import Floats

#: How readily a learner writes a word so related for the right one, and the chance for each unit.
CONFUSABLE = {
    Relation.STEM: 6.0,
    Relation.DEGREE: 4.0,
    Relation.SYNONYM: 1.0,
    Relation.SPELLING: 0.5,
    Relation.SIMILAR: 0.2,
    Relation.COUSIN: 0.1,
}
RELATED = 0.006
#: A word's own record of errors outweighs having none once it has been used this often.
SMOOTHING = 30
#: One use by a learner shows as much knowledge of a word as this many in the books.
BOOKS_PER_LEARNER = 1e5


def relative_chances(
    relatives: np.ndarray,
    words: list[str],
    lemmas: np.ndarray,
    commonness: Floats,
    essays: list[Essay],
) -> Floats:
    """(relative, 2): by teachers' corrections, and by how the two words are related."""
    wrong, right, parts, relations, made = relatives
    uses = Counter(w.lower() for own in essays if not own.held_back for w in own.written.words)
    fully = Counter(w.lower() for own in essays if not own.held_back for w in own.corrected)
    times, meant = (np.array([own[word] for word in words]) for own in (uses, fully))
    lemma_uses = np.array([np.bincount(own, meant)[own] for own in lemmas])
    ease = np.max([weight * (relations & own > 0) for own, weight in CONFUSABLE.items()], axis=0)
    # Learners lean on the words that they know.
    known = times + np.exp(commonness) / BOOKS_PER_LEARNER
    leaning = known[wrong] / (known[wrong] + known[right])
    by_record = made / (lemma_uses[parts, right] + SMOOTHING)
    return np.column_stack([by_record, RELATED * ease * leaning]).astype(np.float32)
