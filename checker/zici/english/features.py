"""The candidates of a sentence with their features, for training and for checking."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from zici.english.candidates import Candidate, candidates, commoner_in_pair, pair_counts
from zici.english.lexicon import Ids, Lexicon, Relation
from zici.english.opinions import UNRELATED, Label, Opinion, Reading, load_network
from zici.english.pairs import Sentence
from zici.english.second_opinion import SecondOpinion
from zici.english.slots import TAGS, Encoded, Slot
from zici.english.tagger import Tagger
from zici.inference.models import ModelSet
from zici.pipeline.features import Features
from zici.pipeline.stages import NO_PROPOSALS, Proposals

#: A word is passed if the detector gives it a lower probability of being wrong.
LEAST_DOUBT, LEAST_DOUBT_FOR_ENCODER = 0.04, 0.012
#: That probability counts so many times as much where a relative makes a far commoner pair.
RARE_PAIR = 20
#: The encoder clears a word that it doubts less than this.
CLEARED = math.log(0.005)
#: The models' own probability for a candidate, which the rankers correct.
PRIOR = "prior"
#: The share of each model in the logarithm of that.
SHARES = {"detector": 1.0, "bilstm": 0.5, "encoder": 3.0}

Columns = dict[str, ArrayLike]


def _model_features(name: str, opinion: Opinion, words: Ids) -> Columns:
    """`words` are the written one and then the new ones, here and below."""
    doubt, meant, expected = opinion
    scores = meant[words[1:]]
    own: Columns = {
        "score": doubt + scores,
        "doubt": doubt,
        "meant": scores,
        "behind_best": scores - meant.max(),
    }
    if name != "detector":  # whose expectations are the language model's
        own |= {
            "expects_old": expected[words[0]],
            "expects_new": expected[words[1:]],
            "gain": expected[words[1:]] - expected[words[0]],
            # Where many words would fit, a low score means little.
            "expects_best": expected.max(),
            "new_behind_best": expected[words[1:]] - expected.max(),
        }
    return {f"{name}_{feature}": value for feature, value in own.items()}


def _context_features(text: Encoded, at: int, reading: Reading) -> Columns:
    errors = 1 - np.exp(reading.labels[:, Label.CORRECT])
    return {
        "other_error": reading.labels[at, Label.OTHER_ERROR],
        # A neighbour may be the wrong word of the two.
        "errors_nearby": errors[max(at - 2, 0) : at + 3].sum() - errors[at],
        # A learner's sentence is doubtful throughout, and a technical one has rare words.
        "errors_elsewhere": (errors.sum() - errors[at]) / len(errors),
        "unknown_share": text.unknown_share,
        "to_end": min(len(errors) - at, 4),
        "from_start": min(at, 3),
    }


def _count_features(text: Encoded, slot: Slot, words: Ids, lexicon: Lexicon) -> Columns:
    before, after = text.beside(slot.at)
    left, right = lexicon.in_books(before, words), lexicon.in_books(words, after)
    commonness, in_pair = lexicon.commonness[words], pair_counts(text, slot, words, lexicon)
    measures = {
        "left_count": left,
        "right_count": right,
        "association": left + right - commonness,
        "commonness": commonness,
        "pair_count": in_pair,
        "pair_association": in_pair - commonness / 2,
    }
    partner = text.ids[sum(slot.pair) - slot.at] if slot.pair else 0
    # An unseen pair is suspect only if both its words are common.
    columns: Columns = {
        "commonness_before": lexicon.commonness[before],
        "commonness_after": lexicon.commonness[after],
        "partner_commonness": lexicon.commonness[partner],
    }
    for name, own in measures.items():
        columns |= {f"old_{name}": own[0], f"new_{name}": own[1:], f"{name}_gain": own[1:] - own[0]}
    return columns


def _word_features(text: Encoded, found: list[Candidate], words: Ids, lexicon: Lexicon) -> Columns:
    """A fix should keep the meaning, and teachers make some corrections again and again."""
    slot, relatives = found[0].slot, lexicon.relatives(words[0])
    matches = words[1:, None] == relatives.words
    relations = np.bitwise_or.reduce(matches * relatives.relations, axis=1)
    times, sentence = (matches * relatives.times).max(axis=1, initial=0), text.sentence
    return {
        **{f"related_by_{str(own.name).lower()}": relations & own > 0 for own in Relation},
        "times_corrected": times,
        "chance": np.log(matches @ relatives.chances.sum(axis=1) + UNRELATED),
        "share_of_corrections": times / (relatives.times.sum() + 2),
        "part": [own.part for own in found],
        "part_probability": [
            sentence.tags[slot.at][TAGS[own.part]] if own.part in TAGS else 1 for own in found
        ],
        "form": lexicon.forms[found[0].part, words[0]],
        "pair_distance": slot.pair.noun - slot.pair.adjective if slot.pair else 0,
        "uses_in_sentence": [text.ids.count(word) for word in words[1:].tolist()],
    }


def _for_slot(
    text: Encoded, slot: Slot, reading: Reading, opinions: Mapping[str, Opinion], lexicon: Lexicon
) -> Proposals[Candidate]:
    if not (found := candidates(text, slot, [own.meant for own in opinions.values()], lexicon)):
        return NO_PROPOSALS
    words = np.array([text.ids[slot.at], *(own.word for own in found)])
    columns: Columns = {}
    for name, opinion in opinions.items():
        columns |= _model_features(name, opinion, words)
    scores = np.array([columns[f"{name}_score"] for name in opinions]).clip(min=-12)
    columns[PRIOR] = np.exp(np.average(scores, 0, [SHARES[name] for name in opinions]))
    columns |= _context_features(text, slot.at, reading)
    columns |= _count_features(text, slot, words, lexicon)
    columns |= _word_features(text, found, words, lexicon)
    values = np.empty((len(found), len(columns)), np.float32)
    for number, column in enumerate(columns.values()):
        values[:, number] = column
    return Proposals(found, Features(tuple(columns), values))


class Proposer:
    def __init__(self, models: ModelSet) -> None:
        files, encoder = models.files, models.encoder("english")
        self.lexicon, self._tagger = files.shared(Lexicon.load), files.shared(Tagger)
        self._network = files.shared(load_network)
        self._second = files.shared(SecondOpinion, encoder) if encoder else None

    def encode(self, text: str) -> Encoded:
        return Encoded(Sentence(text, self._tagger), self.lexicon)

    def _doubted(self, text: Encoded, reading: Reading) -> list[Slot]:
        """The most doubted is first."""
        probabilities, doubts = np.exp(reading.labels[:, Label.WRONG_CHOICE]).tolist(), {}
        least = LEAST_DOUBT_FOR_ENCODER if self._second else LEAST_DOUBT
        for slot in text.slots:
            doubt = probabilities[slot.at]
            if doubt * RARE_PAIR >= least and commoner_in_pair(text, slot, self.lexicon):
                doubt *= RARE_PAIR
            if doubt >= least:
                doubts[slot] = doubt
        return sorted(doubts, key=lambda slot: -doubts[slot])

    def __call__(self, text: Encoded) -> Proposals[Candidate]:
        if not text.slots:
            return NO_PROPOSALS
        reading, lexicon, found = Reading(self._network, text.ids), self.lexicon, []
        slots = self._doubted(text, reading)
        second = self._second(text, [slot.at for slot in slots]) if self._second else {}
        for slot in slots:
            if not self._second:
                opinions = reading.opinions(slot.at, lexicon)
            elif slot.at in second and second[slot.at].doubt >= CLEARED:
                opinions = {**reading.opinions(slot.at, lexicon), "encoder": second[slot.at]}
            else:
                continue
            found.append(_for_slot(text, slot, reading, opinions, lexicon))
        return Proposals.stacked(found)
