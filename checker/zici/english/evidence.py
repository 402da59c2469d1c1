"""Related words that fit a pair better, and the evidence on each, for training and checking."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from zici.english.lexicon import ADJECTIVE_SLOT, NOUN_SLOT, SLOTS, Lexicon, Relation
from zici.english.pairs import Pair, Sentence
from zici.english.tagger import ADJECTIVE, NOUN
from zici.inference.runtime import Floats

#: A replacement must make a pair that the corpus has this often, and twice as often as the written.
LEAST_COUNT = 3
PER_SLOT = 6


@dataclass(frozen=True)
class Corrections:
    """What teachers corrected in the labelled training set. Each list runs over the slots."""

    made: list[dict[str, dict[str, int]]]  # written: intended: times
    uses: list[dict[str, int]]


class Candidate(NamedTuple):
    slot: int
    word: str
    written_count: int
    better_count: int


Weighed = tuple[list[Candidate], Floats]
NOTHING: Weighed = [], np.empty((0, 0), dtype=np.float32)


def relatives(slot: int, word: int, lexicon: Lexicon, corrections: Corrections) -> dict[int, int]:
    """The words that this one may stand for, with how they are related."""
    made = corrections.made[slot].get(lexicon.words[word], {})
    return {lexicon.ids[w]: 0 for w, n in made.items() if n > 1} | lexicon.related(slot, word)


def _context(sentence: Sentence, pair: Pair, lexicon: Lexicon) -> list[float]:
    """The adjective may belong to a later noun, and "of" with a plural asks for a count word."""
    ids, after = lexicon.ids, pair.noun + 1
    following = ids.get(sentence.lower(after))
    adjective = ids[sentence.lower(pair.adjective)]
    nouns = [at for at in range(after + 1, after + 4) if sentence.chance(at, NOUN) > 0.5]
    measured = ids.get(sentence.lower(nouns[0])) if nouns else None
    return [
        sentence.chance(pair.adjective, ADJECTIVE),
        sentence.chance(pair.noun, NOUN),
        sentence.chance(after, NOUN),
        sentence.chance(pair.adjective - 1, ADJECTIVE),
        pair.noun - pair.adjective,
        -1 if following is None else float(lexicon.count(adjective, following)),
        1 + int(lexicon.plural[measured]) if measured and sentence.lower(after) == "of" else 0,
    ]


def _slot_evidence(
    slot: int,
    written: tuple[int, int],
    lexicon: Lexicon,
    corrections: Corrections,
    proposed: Sequence[int],
) -> Weighed | None:
    word, partner = written[slot], written[1 - slot]
    made = corrections.made[slot].get(lexicon.words[word], {})
    related = relatives(slot, word, lexicon, corrections)
    words = np.array([word, *related])  # the written word is row 0 throughout
    partners = np.full(len(words), partner)
    adjectives, nouns = (words, partners) if slot == ADJECTIVE_SLOT else (partners, words)
    counts = lexicon.count_both_numbers(adjectives, nouns)
    better = np.flatnonzero(counts >= max(LEAST_COUNT, 2 * counts[0] + 1))
    if not len(better) and not proposed:
        return None
    totals = np.log1p(lexicon.totals[slot][words])
    logs = np.log(counts + 0.5)
    kept = np.append(0, better[np.argsort(totals[better] / 2 - logs[better])[:PER_SLOT]])
    if proposed:
        kept = np.union1d(kept, np.flatnonzero(np.isin(words, proposed)))
    adjectives, nouns = adjectives[kept], nouns[kept]
    partner_total = np.log1p(lexicon.totals[1 - slot][partner])
    frequency = np.log1p(lexicon.frequency[words[kept]])
    vectors = lexicon.vectors[slot][words[kept]].astype(np.float32)
    lengths = np.linalg.norm(vectors, axis=1) + 1
    # Each of these is given for the written word, for the candidate, and as their difference.
    both = np.column_stack(
        [
            logs[kept],
            np.log1p(lexicon.count(adjectives, nouns)),
            np.log1p(lexicon.count_both_numbers(lexicon.twins[0][adjectives], nouns)),
            totals[kept],
            totals[kept] - frequency,
            logs[kept] - totals[kept] - partner_total,
            logs[kept] - partner_total,
            np.log1p(lexicon.learner_frequency[words[kept]]) - frequency,
            vectors @ lexicon.vectors[1 - slot][partner].astype(np.float32),
        ]
    )
    kept = kept[1:]
    names = [lexicon.words[at] for at in words[kept]]
    how = np.array([related[at] for at in words[kept]])
    partner_name = lexicon.words[partner]
    shared = [
        slot,
        partner_total,
        totals[0] + partner_total,
        len(related),
        len(better),
        counts[0] / max(counts.sum(), 1),
        sum(made.values()) / (corrections.uses[slot].get(lexicon.words[word], 0) + 10),
        sum(corrections.made[1 - slot].get(partner_name, {}).values())
        / (corrections.uses[1 - slot].get(partner_name, 0) + 10),
        lexicon.plural[written[NOUN_SLOT]],
        *both[0],
    ]
    columns = [
        both[1:] - both[0],
        both[1:],
        vectors[1:] @ vectors[0] / (lengths[1:] * lengths[0]),
        counts[kept] / max(counts.sum(), 1),
        [made.get(name, 0) for name in names],
        (how[:, None] & np.array(list(Relation))) > 0,
        np.tile(shared, (len(kept), 1)),
    ]
    found = [
        Candidate(slot, name, int(counts[0]), int(count))
        for name, count in zip(names, counts[kept], strict=True)
    ]
    return found, np.column_stack(columns).astype(np.float32)


def gather(
    sentence: Sentence,
    pair: Pair,
    lexicon: Lexicon,
    corrections: Corrections,
    proposed: Sequence[Sequence[int]] = ((), ()),
) -> Weighed:
    """An unknown word gives no candidates: it is a term, or a spell checker's business.

    Relatives `proposed` for a slot are candidates whatever their counts.
    """
    adjective, noun = (lexicon.ids.get(sentence.lower(at)) for at in pair)
    candidates, rows = [], []
    if adjective is not None and noun is not None:
        for slot in SLOTS:
            if found := _slot_evidence(
                slot, (adjective, noun), lexicon, corrections, proposed[slot]
            ):
                candidates += found[0]
                rows.append(found[1])
    if not rows:
        return NOTHING
    context = np.tile(_context(sentence, pair, lexicon), (len(candidates), 1))
    return candidates, np.hstack([np.vstack(rows), context], dtype=np.float32)
