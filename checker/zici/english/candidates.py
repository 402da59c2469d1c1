"""The words that might be meant in place of a doubted one."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from zici.english.lexicon import Ids, Lexicon, Part
from zici.english.slots import Encoded, Slot
from zici.inference.runtime import Floats

#: In a pair, a relative is a candidate if its pair is commoner by this much in log count.
LEAST_GAIN = 2.0
#: How many candidates come from each model, and from the counts of pairs.
FROM_MODEL, FROM_COUNTS = 2, 2
#: A model's word is a candidate from this log probability on. For such a pair it needs less.
LEAST_MEANT, LEAST_MEANT_IN_PAIR = math.log(0.03), math.log(0.001)


class Candidate(NamedTuple):
    slot: Slot
    word: int
    part: Part


def pair_counts(text: Encoded, slot: Slot, words: Ids, lexicon: Lexicon) -> Floats:
    """The log count of the slot's pair with each of the words in the slot."""
    if not slot.pair:
        return np.full(len(words), -1, np.float32)
    adjective, noun = (words if at == slot.at else text.ids[at] for at in slot.pair)
    return lexicon.as_pair(adjective, noun)


def commoner_in_pair(text: Encoded, slot: Slot, lexicon: Lexicon) -> list[int]:
    if not slot.pair:
        return []
    relatives = lexicon.relatives(text.ids[slot.at])
    words = np.concatenate(([text.ids[slot.at]], relatives.words[relatives.parts == slot.parts[0]]))
    counts = pair_counts(text, slot, words, lexicon)
    better = np.flatnonzero(counts >= counts[0] + LEAST_GAIN)
    association = counts[better] - lexicon.commonness[words[better]] / 3
    best: list[int] = words[better[np.argsort(-association)[:FROM_COUNTS]]].tolist()
    return best


def candidates(
    text: Encoded, slot: Slot, meant: Iterable[Floats], lexicon: Lexicon
) -> list[Candidate]:
    """Each is of the same part of speech, in the same inflection."""
    written, found = text.ids[slot.at], dict[int, Part]()

    def add(words: Ids, most: int) -> None:
        fits = np.array([lexicon.can_replace(part, written, words) for part in slot.parts])
        for n in np.flatnonzero(fits.any(axis=0))[:most].tolist():
            found.setdefault(words.item(n), slot.parts[fits[:, n].argmax()])

    for scores in meant:
        likely = np.flatnonzero(scores >= (LEAST_MEANT_IN_PAIR if slot.pair else LEAST_MEANT))
        likely = likely[np.argsort(-scores[likely])]
        add(likely[scores[likely] >= LEAST_MEANT], FROM_MODEL)
        counts = pair_counts(text, slot, np.concatenate(([written], likely)), lexicon)
        usual = np.flatnonzero(counts[1:] >= counts[0] + LEAST_GAIN)
        add(likely[usual[np.argsort(-(scores[likely] + counts[1:])[usual])]], FROM_COUNTS)
    add(np.array(commoner_in_pair(text, slot, lexicon), np.int64), FROM_COUNTS)
    return [Candidate(slot, word, part) for word, part in found.items()]
