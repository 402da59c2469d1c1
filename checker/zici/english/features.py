"""Related words that fit a pair better, and the features of each, for training and checking."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from zici.english.lexicon import ADJECTIVE_SLOT, NOUN_SLOT, SLOTS, Ids, Lexicon, Relation
from zici.english.pairs import Pair, Sentence
from zici.english.tagger import ADJECTIVE, NOUN
from zici.pipeline.features import Features, prefixed
from zici.pipeline.stages import NO_PROPOSALS, Proposals

#: A replacement must make a pair that the corpus has this often, and twice as often as the written.
LEAST_COUNT = 3
PER_SLOT = 6
_RELATIONS = prefixed("related_by", [str(relation.name).lower() for relation in Relation])


@dataclass(frozen=True)
class CorrectionCounts:
    """What teachers corrected in the labelled training set. Each list runs over the slots."""

    made: list[dict[str, dict[str, int]]]  # written: intended: times
    uses: list[dict[str, int]]

    def error_rate(self, slot: int, word: str) -> float:
        return sum(self.made[slot].get(word, {}).values()) / (self.uses[slot].get(word, 0) + 10)


class Candidate(NamedTuple):
    pair: Pair
    slot: int
    word: str
    written_count: int
    better_count: int


def _context_features(sentence: Sentence, pair: Pair, lexicon: Lexicon) -> dict[str, float]:
    ids, after = lexicon.ids, pair.noun + 1
    adjective, following = ids[sentence.lower(pair.adjective)], ids.get(sentence.lower(after))
    nouns = [at for at in range(after + 1, after + 4) if sentence.probability(at, NOUN) > 0.5]
    measured = (
        ids.get(sentence.lower(nouns[0])) if nouns and sentence.lower(after) == "of" else None
    )
    return {
        # The two may not be a pair at all.
        "is_adjective": sentence.probability(pair.adjective, ADJECTIVE),
        "is_noun": sentence.probability(pair.noun, NOUN),
        "noun_follows": sentence.probability(after, NOUN),
        "adjective_precedes": sentence.probability(pair.adjective - 1, ADJECTIVE),
        "distance": pair.noun - pair.adjective,
        # The adjective may belong to a later noun.
        "count_with_next_word": -1
        if following is None
        else float(lexicon.count(adjective, following)),
        # "of" with a plural asks for a count word: 0 for no "of", 1 for singular, 2 for plural.
        "number_after_of": 1 + int(lexicon.plural[measured]) if measured else 0,
    }


class PairProposer:
    def __init__(self, lexicon: Lexicon, corrections: CorrectionCounts) -> None:
        self.lexicon, self._corrections = lexicon, corrections

    def relatives(self, slot: int, word: int) -> dict[int, int]:
        """The words that this one may stand for, with how they are related."""
        made = self._corrections.made[slot].get(self.lexicon.words[word], {})
        corrected = {self.lexicon.ids[other]: 0 for other, times in made.items() if times > 1}
        return corrected | self.lexicon.related(slot, word)

    def _usage(self, slot: int, words: Ids, partner: int, counts: Ids) -> dict[str, np.ndarray]:
        """How each of the words is used, alone and with the pair's other word."""
        lexicon, partners = self.lexicon, np.full(len(words), partner)
        adjectives, nouns = (words, partners) if slot == ADJECTIVE_SLOT else (partners, words)
        logs, totals = np.log(counts + 0.5), np.log1p(lexicon.totals[slot][words])
        partner_total = np.log1p(lexicon.totals[1 - slot][partner])
        frequency = np.log1p(lexicon.frequency[words])
        vectors = lexicon.vectors[slot][words].astype(np.float32)
        plain_adjectives = lexicon.twins[ADJECTIVE_SLOT][adjectives]
        return {
            "count": logs,
            "exact_count": np.log1p(lexicon.count(adjectives, nouns)),
            "plain_degree_count": np.log1p(lexicon.count_both_numbers(plain_adjectives, nouns)),
            # An unseen pair is suspect only if its words are common in pairs.
            "pairs": totals,
            "share_in_pairs": totals - frequency,
            "association": logs - totals - partner_total,
            "share_of_partner": logs - partner_total,
            # Learners lean on a few words.
            "learner_overuse": np.log1p(lexicon.learner_frequency[words]) - frequency,
            # Similar words' pairs stand in for those that the corpus lacks.
            "affinity": vectors @ lexicon.vectors[1 - slot][partner].astype(np.float32),
        }

    def _for_slot(
        self, pair: Pair, written: tuple[int, int], slot: int, proposed: Sequence[int]
    ) -> Proposals[Candidate]:
        lexicon, corrections = self.lexicon, self._corrections
        word, partner = written[slot], written[1 - slot]
        related = self.relatives(slot, word)
        if not related:
            return NO_PROPOSALS
        words = np.array([word, *related])  # the written word is row 0 throughout
        partners = np.full(len(words), partner)
        adjectives, nouns = (words, partners) if slot == ADJECTIVE_SLOT else (partners, words)
        counts = lexicon.count_both_numbers(adjectives, nouns)
        better = np.flatnonzero(counts >= max(LEAST_COUNT, 2 * counts[0] + 1))
        if not len(better) and not proposed:
            return NO_PROPOSALS
        totals = np.log1p(lexicon.totals[slot][words])
        association = np.log(counts[better] + 0.5) - totals[better] / 2
        kept = np.append(0, better[np.argsort(-association)[:PER_SLOT]])
        if proposed:
            kept = np.union1d(kept, np.flatnonzero(np.isin(words, proposed)))
        usage = self._usage(slot, words[kept], partner, counts[kept])
        vectors = lexicon.vectors[slot][words[kept]].astype(np.float32)
        lengths = np.linalg.norm(vectors, axis=1) + 1
        kept, all_counts = kept[1:], max(counts.sum(), 1)
        names = [lexicon.words[at] for at in words[kept]]
        made = corrections.made[slot].get(lexicon.words[word], {})
        relations = np.array([related[at] for at in words[kept]])
        own = Features.of_columns(
            {
                **{f"gain_in_{name}": values[1:] - values[0] for name, values in usage.items()},
                **{f"new_{name}": values[1:] for name, values in usage.items()},
                # A fix should keep the meaning, and be the usual choice among the relatives.
                "similarity": vectors[1:] @ vectors[0] / (lengths[1:] * lengths[0]),
                "share_of_relatives": counts[kept] / all_counts,
                "times_corrected": [made.get(name, 0) for name in names],
                _RELATIONS: (relations[:, None] & np.array(list(Relation))) > 0,
            }
        )
        partner_total = np.log1p(lexicon.totals[1 - slot][partner])
        shared = {
            "slot": slot,
            "partner_pairs": partner_total,
            "expected_count": totals[0] + partner_total,
            "relatives": len(related),
            "better_relatives": len(better),
            "old_share_of_relatives": counts[0] / all_counts,
            # Teachers correct some words far more than others.
            "error_rate": corrections.error_rate(slot, lexicon.words[word]),
            "partner_error_rate": corrections.error_rate(1 - slot, lexicon.words[partner]),
            "plural": lexicon.plural[written[NOUN_SLOT]],
        } | {f"old_{name}": values[0] for name, values in usage.items()}
        candidates = [
            Candidate(pair, slot, name, int(counts[0]), int(count))
            for name, count in zip(names, counts[kept], strict=True)
        ]
        return Proposals(candidates, Features.joined(own, Features.of_rows([shared] * len(kept))))

    def propose(
        self, sentence: Sentence, pair: Pair, proposed: Sequence[Sequence[int]] = ((), ())
    ) -> Proposals[Candidate]:
        """An unknown word gives no candidates: it is a term, or a spell checker's business.

        Relatives `proposed` for a slot are candidates whatever their counts.
        """
        adjective, noun = (self.lexicon.ids.get(sentence.lower(at)) for at in pair)
        if adjective is None or noun is None:
            return NO_PROPOSALS
        found = Proposals.stacked(
            self._for_slot(pair, (adjective, noun), slot, proposed[slot]) for slot in SLOTS
        )
        if not found.candidates:
            return NO_PROPOSALS
        context = [_context_features(sentence, pair, self.lexicon)] * len(found.candidates)
        return Proposals(
            found.candidates, Features.joined(found.features, Features.of_rows(context))
        )
