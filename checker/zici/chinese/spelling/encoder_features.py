"""What BERT makes of a spelling candidate."""

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.confusions import Confusions
from zici.chinese.spelling.candidates import Candidate, Operation
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Floats

#: A glance reads this many tokens on each side, which takes a third of the time.
GLANCE = 5
#: In a glance, the bundled ranker's log odds count this many times the encoder's. Their sum must
#: reach the second figure.
RANKER_WEIGHT, LEAST_AT_A_GLANCE = 3, -12.5


def cleared_at_a_glance(
    analysis: Analysis, at: int, probability: float, encoder: Encoder, confusions: Confusions
) -> bool:
    """Whether a character's nearest neighbours settle the bundled ranker's slight doubt of it."""
    if probability >= 0.5 or len(analysis.ids) <= 4 * GLANCE:
        return False
    scores = encoder.distribution(analysis.ids, at, GLANCE)
    tokens, _, priors = confusions.alike(analysis.written[at])
    odds = (scores[tokens] + priors).max(initial=-np.inf) - scores[analysis.ids[at]]
    return bool(odds + RANKER_WEIGHT * np.log(probability / (1 - probability)) < LEAST_AT_A_GLANCE)


def _replaced(analysis: Analysis, candidate: Candidate, encoder: Encoder) -> tuple[Floats, float]:
    """A word is changed from its end, a character at a time, and the gains add up."""
    ids, gain = analysis.ids.copy(), 0.0
    for at, new in reversed(list(enumerate(candidate.ids, candidate.at))):
        scores = encoder.distribution(ids, at)
        gain += scores[new] - scores[ids[at]]
        ids[at] = new
    return scores, gain


def encoder_features(
    analysis: Analysis, candidate: Candidate, encoder: Encoder, confusions: Confusions
) -> dict[str, float]:
    """`here` is what it expects at one written token, and `there` at the first new one."""
    at = candidate.at
    if candidate.operation == Operation.INSERT:
        there = encoder.distribution(np.insert(analysis.ids, at, candidate.ids), at)
        at -= bool(analysis.scores[at - 1] < analysis.scores[at])  # the less probable neighbour
        here = encoder.distribution(analysis.ids, at)
        gain = there[candidate.ids[0]] - here[analysis.ids[at]]
    elif candidate.operation == Operation.DELETE:
        here = there = encoder.distribution(analysis.ids, at)
        gain = -here[analysis.ids[at]]
    else:
        here, gain = _replaced(analysis, candidate, encoder)
        there = here
    old = analysis.ids[at]
    new = candidate.ids[0] if candidate.ids else old
    tokens, _, priors = confusions.alike(analysis.written[at])
    best_odds = (here[tokens] + priors).max(initial=here[old])
    return {
        "encoder_odds": gain + candidate.prior,
        "encoder_gain": gain,
        "encoder_new_score": there[new],
        "encoder_old_score": here[old],
        # A place that only the Bi-LSTM finds odd is one that it is ignorant of.
        "encoder_old_over_bilstm": here[old] - analysis.scores[at],
        # Where many words would fit, a preference means little.
        "encoder_best_score": there.max(),
        "encoder_entropy": -(np.exp(there) * there).sum(),
        # Another slip may explain the character better still.
        "encoder_new_behind_best": there[new] + candidate.prior - best_odds,
        "encoder_old_behind_best": here[old] - best_odds,
        "encoder_new_rank": int(np.count_nonzero(there > there[new])),
        # It has no opinion of a character outside its vocabulary.
        "encoder_lacks_old": encoder.lacks(old),
        "encoder_lacks_new": encoder.lacks(new),
    }
