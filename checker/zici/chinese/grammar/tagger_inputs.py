"""What the bundled tagger reads about each token, the same for training and for checking."""

import math

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.lexicon import LONGEST_WORD
from zici.chinese.models import Counts
from zici.chinese.ngrams import BASE, ORDER
from zici.inference.counts import log_counts
from zici.inference.runtime import Floats

#: The counts include the corrections of the training sets, so a lower one could give away a label.
LEAST_LOG_COUNT = math.log(7)
#: After the language model's state: three scores, and the n-grams and words that start and end.
MEASURES = 3 + 2 * ORDER + 2 * LONGEST_WORD
#: Brings log probabilities and log counts near the size of the states.
_SCALE = 0.25
_DIGITS = np.triu(np.tile(BASE ** np.arange(ORDER, dtype=np.uint64)[:, None], ORDER))


def ngram_counts(ids: np.ndarray, table: np.ndarray) -> Floats:
    """The log counts (any, token, length - 1), over the least, of the n-grams that start there."""
    around = np.arange(ids.shape[-1])[:, None] + np.arange(ORDER)
    keys = (ids.take(around, axis=-1, mode="clip") + 1).astype(np.uint64) @ _DIGITS
    above = np.maximum(log_counts(table, keys) - np.float32(LEAST_LOG_COUNT), 0)
    found: Floats = above * (around < ids.shape[-1])
    return found


def _ending(starting: Floats) -> Floats:
    """The same values, each at its last token."""
    tokens, lengths = starting.shape
    ending: Floats = starting[np.arange(tokens)[:, None] - np.arange(lengths), np.arange(lengths)]
    return ending


def tagger_inputs(analysis: Analysis, counts: Counts) -> Floats:
    """One row for each token, marks included."""
    written, scores, unknown = analysis.written, counts.lexicon.scores, counts.lexicon.unknown
    lengths = range(1, LONGEST_WORD + 1)
    words = [
        scores.get(written[at : at + n], unknown) for at in range(len(written)) for n in lengths
    ]
    commonness = np.array(words, dtype=np.float32).reshape(-1, LONGEST_WORD) - np.float32(unknown)
    ngrams = ngram_counts(analysis.ids, counts.ngrams)
    rows = np.zeros((len(written), analysis.states.shape[1] + MEASURES), dtype=np.float32)
    rows[1:-1, :-MEASURES] = analysis.states
    rows[:, -MEASURES:] = _SCALE * np.column_stack(
        [
            analysis.scores,
            analysis.best,
            analysis.best - analysis.scores,
            ngrams,
            _ending(ngrams),
            commonness,
            _ending(commonness),
        ]
    )
    return rows
