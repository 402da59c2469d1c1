"""What the bundled tagger reads about each token, the same for training and for checking."""

import math

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.lexicon import Lexicon
from zici.chinese.models import Counts
from zici.chinese.ngrams import BASE, ORDER
from zici.chinese.word_tables import LONGEST_WORD
from zici.inference.counts import log_counts
from zici.inference.runtime import Floats

#: The counts include the corrections of the training sets, so a lower one could give away a label.
LEAST_LOG_COUNT = math.log(7)
#: After the language model's state: three scores, and the n-grams and words that start and end.
MEASURES = 3 + 2 * ORDER + 2 * LONGEST_WORD
#: Brings log probabilities and log counts near the size of the states.
SCALE = 0.25
_DIGITS = np.triu(np.tile(BASE ** np.arange(ORDER, dtype=np.uint64)[:, None], ORDER))


def ngram_counts(ids: np.ndarray, table: np.ndarray) -> Floats:
    """The log counts (any, token, length - 1), over the least, of the n-grams that start there."""
    around = np.arange(ids.shape[-1])[:, None] + np.arange(ORDER)
    keys = (ids.take(around, axis=-1, mode="clip") + 1).astype(np.uint64) @ _DIGITS
    above = np.maximum(log_counts(table, keys) - np.float32(LEAST_LOG_COUNT), 0)
    found: Floats = above * (around < ids.shape[-1])
    return found


def _ending(starting: Floats) -> Floats:
    """The same values (any, token, length - 1), each at its last token."""
    tokens, lengths = starting.shape[-2:]
    firsts = np.arange(tokens)[:, None] - np.arange(lengths)
    ending: Floats = starting[..., firsts, np.arange(lengths)]
    return ending


def _word_scores(written: str, lexicon: Lexicon) -> Floats:
    """How common (token, length - 1) the words that start there are, or 0 if they are no words."""
    scores = lexicon.scores_in(written)
    return np.where(scores, scores - lexicon.unknown, 0).astype(np.float32)


def tagger_inputs(analysis: Analysis, counts: Counts) -> Floats:
    """One row for each token, marks included."""
    ngrams = ngram_counts(analysis.ids, counts.ngrams)
    scores = np.column_stack([analysis.scores, analysis.best, analysis.best - analysis.scores])
    rows = np.zeros((len(analysis.ids), analysis.states.shape[1] + MEASURES), dtype=np.float32)
    rows[1:-1, :-MEASURES] = analysis.states
    words = _word_scores(analysis.written, counts.lexicon)
    measures = scores, ngrams, _ending(ngrams), words, _ending(words)
    rows[:, -MEASURES:] = SCALE * np.hstack(measures)
    return rows
