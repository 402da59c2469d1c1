"""What BERT makes of a spelling candidate."""

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.confusions import Confusions
from zici.chinese.spelling.candidates import Candidate
from zici.inference.encoders.encoder import Encoder


def encoder_features(
    analysis: Analysis, candidate: Candidate, encoder: Encoder, confusions: Confusions
) -> dict[str, float]:
    """A word is changed from its end, a character at a time, and the gains add up."""
    ids, gain = analysis.ids.copy(), 0.0
    for at, new in reversed(list(enumerate(candidate.ids, candidate.at))):
        scores = encoder.distribution(ids, at)
        gain += scores[new] - scores[ids[at]]
        ids[at] = new
    old = analysis.ids[at]
    odds = scores + confusions.priors(analysis.written[at])
    odds[old] = scores[old]
    return {
        "encoder_odds": gain + candidate.prior,
        "encoder_gain": gain,
        "encoder_new_score": scores[new],
        "encoder_old_score": scores[old],
        # Where many words would fit, a preference means little.
        "encoder_best_score": scores.max(),
        "encoder_entropy": -(np.exp(scores) * scores).sum(),
        # Another slip may explain the character better still.
        "encoder_new_behind_best": odds[new] - odds.max(),
        "encoder_old_behind_best": odds[old] - odds.max(),
        "encoder_new_rank": int(np.count_nonzero(scores > scores[new])),
        # It has no opinion of a character outside its vocabulary.
        "encoder_lacks_old": encoder.lacks(old),
        "encoder_lacks_new": encoder.lacks(new),
    }
