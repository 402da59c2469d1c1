"""What the encoder makes of a rare pair's words in their sentence, and of their relatives."""

import numpy as np

from zici.english.features import Candidate, PairProposer
from zici.english.lexicon import SLOTS
from zici.english.pairs import Pair, Sentence
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Floats
from zici.pipeline.features import Features
from zici.pipeline.stages import NO_PROPOSALS, Proposals

#: A pair that the corpus has this often is a suspect only if it has a far commoner relative.
USUAL_COUNT = 12
#: The encoder's favourite relatives join the corpus's, if their log probability is this far ahead.
PROPOSED, LEAST_GAIN = 3, 2.0
#: What stands for the log probability of a word that the encoder has no token for.
UNKNOWN_SCORE = -12.0
_PLAIN = str.maketrans("’‘“”—–", "''\"\"--")


class _Blank:
    """One word of a sentence, masked, and how well other words would fill its place."""

    def __init__(self, sentence: Sentence, at: int, encoder: Encoder) -> None:
        self._tokenizer = tokenizer = encoder.tokenizer
        before, after = (
            tokenizer.encode(" ".join(["", *words]).lower().translate(_PLAIN))
            for words in (sentence.words[:at], sentence.words[at + 1 :])
        )
        ids = np.array([tokenizer.start, *before, tokenizer.unknown, *after, tokenizer.end])
        self.scores: Floats = encoder.distribution(ids, len(before) + 1)
        self.written_is_known = tokenizer.token_of(sentence.lower(at)) is not None
        self.written_score = self.score(sentence.lower(at))

    def score(self, word: str) -> float:
        token = self._tokenizer.token_of(word)
        return UNKNOWN_SCORE if token is None else float(self.scores[token])

    def rank(self, score: float) -> int:
        return int(np.count_nonzero(self.scores > score))


def _features(candidates: list[Candidate], blanks: list[_Blank]) -> Features:
    """`blanks` has each candidate's."""
    new = np.array([blank.score(c.word) for c, blank in zip(candidates, blanks, strict=True)])
    old = np.array([blank.written_score for blank in blanks])
    slots = np.array([candidate.slot for candidate in candidates])
    count_gain = np.log([(c.better_count + 0.5) / (c.written_count + 0.5) for c in candidates])
    joint = new - old + count_gain
    return Features.of_columns(
        {
            "encoder_gain": new - old,
            "joint_gain": joint,
            "encoder_new_score": new,
            "encoder_old_score": old,
            # Only the best of the relatives is likely to be what was meant.
            "encoder_behind_best": new
            - [np.max(new, where=slots == s, initial=-30) for s in slots],
            "joint_behind_best": joint - joint.max(),
            # Where many words would fit, a low score means little.
            "encoder_best_score": [blank.scores.max() for blank in blanks],
            "encoder_new_rank": list(map(_Blank.rank, blanks, new)),
            "encoder_old_rank": list(map(_Blank.rank, blanks, old)),
            "encoder_knows_old": [blank.written_is_known for blank in blanks],
        }
    )


def with_encoder(
    proposer: PairProposer, sentence: Sentence, pair: Pair, encoder: Encoder
) -> Proposals[Candidate]:
    lexicon = proposer.lexicon
    written = [lexicon.ids.get(sentence.lower(at), -1) for at in pair]
    if -1 in written:
        return NO_PROPOSALS
    if lexicon.count_both_numbers(*np.array(written)) < USUAL_COUNT:
        suspected = set(SLOTS)
    else:
        suspected = {candidate.slot for candidate in proposer.propose(sentence, pair).candidates}
    blanks: dict[int, _Blank] = {}
    proposed: list[list[int]] = [[] for _ in SLOTS]
    for slot in suspected:
        if related := proposer.relatives(slot, written[slot]):
            blank = blanks[slot] = _Blank(sentence, pair[slot], encoder)
            best = sorted(((blank.score(lexicon.words[w]), w) for w in related), reverse=True)
            least = blank.written_score + LEAST_GAIN
            proposed[slot] = [word for own, word in best[:PROPOSED] if own > least]
    found = proposer.propose(sentence, pair, proposed)
    if not found.candidates:
        return NO_PROPOSALS
    own = _features(found.candidates, [blanks[candidate.slot] for candidate in found.candidates])
    return Proposals(found.candidates, Features.joined(own, found.features))
