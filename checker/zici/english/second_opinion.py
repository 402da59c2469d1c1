"""DistilBERT's opinion of a rare pair's words in their sentence, and of their relatives."""

import re

import numpy as np

from zici.english.evidence import NOTHING, Corrections, Weighed, gather, relatives
from zici.english.lexicon import SLOTS, Lexicon
from zici.english.pairs import Pair, Sentence
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Floats

#: A pair that the corpus has this often is a suspect only if it has a far commoner relative.
USUAL_COUNT = 12
#: The encoder's favourite relatives join the corpus's, if their log probability is this far ahead.
PROPOSED, LEAST_GAIN = 3, 2.0
#: What stands for the log probability of a word that the encoder has no token for.
UNKNOWN_SCORE = -12.0
#: The columns of evidence that come before the bundled ranker's.
OWN_COLUMNS = 10
_PIECE = re.compile(r"[^\W_]+|\S")
_PLAIN = str.maketrans("’‘“”—–", "''\"\"--")


def _distribution(sentence: Sentence, at: int, encoder: Encoder) -> Floats:
    before, after = (
        _PIECE.findall(" ".join(words).lower().translate(_PLAIN))
        for words in (sentence.words[:at], sentence.words[at + 1 :])
    )
    unknown = encoder.ids["[UNK]"]
    tokens = ("[CLS]", *before, "[UNK]", *after, "[SEP]")
    return encoder.distribution(
        np.array([encoder.ids.get(t, unknown) for t in tokens]), len(before) + 1
    )


def weigh(
    sentence: Sentence, pair: Pair, lexicon: Lexicon, corrections: Corrections, encoder: Encoder
) -> Weighed:
    written = [lexicon.ids.get(sentence.lower(at), -1) for at in pair]
    if -1 in written:
        return NOTHING
    if lexicon.count_both_numbers(*np.array(written)) < USUAL_COUNT:
        suspected = set(SLOTS)
    else:
        suspected = {found.slot for found in gather(sentence, pair, lexicon, corrections)[0]}
    opinions: dict[int, Floats] = {}

    def score(slot: int, word: str) -> float:
        return float(opinions[slot][encoder.ids[word]]) if word in encoder.ids else UNKNOWN_SCORE

    proposed: list[list[int]] = [[] for _ in SLOTS]
    for slot in suspected:
        if related := relatives(slot, written[slot], lexicon, corrections):
            opinions[slot] = _distribution(sentence, pair[slot], encoder)
            least = score(slot, sentence.lower(pair[slot])) + LEAST_GAIN
            scored = sorted(((score(slot, lexicon.words[w]), w) for w in related), reverse=True)
            proposed[slot] = [word for own, word in scored[:PROPOSED] if own > least]
    candidates, first = gather(sentence, pair, lexicon, corrections, proposed)
    if not candidates:
        return NOTHING
    slots = np.array([candidate.slot for candidate in candidates])
    new = np.array([score(c.slot, c.word) for c in candidates])
    old = np.array([score(c.slot, sentence.lower(pair[c.slot])) for c in candidates])
    rises = np.log([(c.better_count + 0.5) / (c.written_count + 0.5) for c in candidates])
    best = [np.max(new, where=slots == slot, initial=-30) for slot in slots]
    columns = [
        new - old,
        new - old + rises,
        new,
        old,
        new - best,
        new - old + rises - (new - old + rises).max(),
        [opinions[slot].max() for slot in slots],
        [np.count_nonzero(opinions[slot] > own) for slot, own in zip(slots, new, strict=True)],
        [np.count_nonzero(opinions[slot] > own) for slot, own in zip(slots, old, strict=True)],
        [sentence.lower(pair[slot]) in encoder.ids for slot in slots],
    ]
    return candidates, np.column_stack([*columns, first]).astype(np.float32)
