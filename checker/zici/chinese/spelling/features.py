"""The features of a spelling candidate, computed by the same code for training and for checking."""

from collections import defaultdict

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.models import ChineseModels
from zici.chinese.ngrams import CHANGING, RADIUS, SPANS, likelihoods, window_keys
from zici.chinese.script import HAN
from zici.chinese.spelling.candidates import Candidate
from zici.chinese.vocabulary import END, RARE_HAN, START
from zici.inference.counts import log_counts
from zici.inference.runtime import Floats
from zici.pipeline.features import Features, prefixed

#: Rescoring reads this many tokens on each side, and sums the scores of the nearest ones.
#: A change hardly moves the scores further off, so this stands for the sentence score.
READ, SCORED = 5, 3
PARTICLES = "的地得"
#: The log odds that stand for no rival at all.
_NO_RIVAL = -20

_ORDERS = (2, 3, 4)
#: Sums the n-gram counts of each length.
_BY_ORDER = np.array([[n == order for order in _ORDERS] for _, n in SPANS], "f4")[CHANGING]
#: Such as `3gram_from_-2`, which starts two tokens before the change.
_NGRAMS = [f"{SPANS[at][1]}gram_from_{SPANS[at][0] - RADIUS}" for at in CHANGING]
_OLD_NGRAMS, _NEW_NGRAMS = prefixed("old", _NGRAMS), prefixed("new", _NGRAMS)
_OLD_TOTALS, _NEW_TOTALS, _TOTAL_GAINS = (
    prefixed(f"{name}_of_order", _ORDERS) for name in ("old_counts", "new_counts", "count_gain")
)
_SCORES_AROUND = prefixed("score_at", range(1 - RADIUS, RADIUS + 1))


def first_pass_features(
    analysis: Analysis, candidates: list[Candidate], ngrams: np.ndarray
) -> Features:
    """What the first pass and the n-gram counts say. It is cheap enough for every candidate."""
    at, ids, odds, prior, kind, idiom = zip(*candidates, strict=True)
    places, width = np.array(at), np.array([len(new) for new in ids])
    around = places[:, None] + np.arange(-RADIUS, RADIUS + 2)
    old = analysis.ids.take(around, mode="clip")
    new = old.copy()
    new[:, RADIUS] = [pair[0] for pair in ids]
    new[np.arange(len(new)), RADIUS + width - 1] = [pair[-1] for pair in ids]
    counts = log_counts(ngrams, window_keys(np.stack([old, new])))
    old_counts, new_counts = counts[..., CHANGING]
    old_fit, new_fit = likelihoods(counts)
    ngram_gain = (new_fit - old_fit).mean(axis=1)
    proposed = analysis.distributions[places - 1, new[:, RADIUS]]
    best_odds = np.full(len(analysis.ids), _NO_RIVAL, dtype=np.float32)
    np.maximum.at(best_odds, places, odds)
    return Features.of_columns(
        {
            # How likely the slip is, by the way that the candidate was found.
            ("odds", "prior", "likeness", "width", "idiom"): np.array(
                [odds, prior, kind, width, idiom]
            ).T,
            # A confident language model is more often right.
            "proposed_score": proposed,
            "proposed_gain": proposed - analysis.scores[places],
            "best_score": analysis.best[places],
            # A real slip lowers its neighbours' scores too.
            _SCORES_AROUND: analysis.scores.take(around[:, 1:-1], mode="clip"),
            # A better candidate here or next door explains the low score away.
            "behind_best_here": best_odds[places] - odds,
            "behind_best_beside": np.maximum(best_odds[places - 1], best_odds[places + 1]) - odds,
            # The edges of a sentence, and rare characters, have unreliable scores.
            "from_start": np.minimum(places, 5),
            "to_end": np.minimum(len(analysis.ids) - places - width, 5),
            "written_is_rare": old[:, RADIUS] == RARE_HAN,
            # The counts remember set phrases that the small network does not.
            ("ngram_gain_rightward", "ngram_gain_leftward"): new_fit - old_fit,
            "ngram_gain_and_prior": ngram_gain + prior,
            "ngram_gain_and_odds": ngram_gain + odds,
            "ngram_fit": new_fit.mean(axis=1),
            _OLD_NGRAMS: old_counts,
            _NEW_NGRAMS: new_counts,
            # Trees cannot add, so they are given the sums.
            _OLD_TOTALS: old_counts @ _BY_ORDER,
            _NEW_TOTALS: new_counts @ _BY_ORDER,
            _TOTAL_GAINS: (new_counts - old_counts) @ _BY_ORDER,
            "count_gain": (new_counts - old_counts)[:, _BY_ORDER.any(axis=1)].sum(axis=1),
        }
    )


def lead(candidates: list[Candidate], scores: Floats) -> Floats:
    """How far each is ahead of the best rival that would change the same or the next character."""
    places = np.array([candidate.at for candidate in candidates])
    rivals = (abs(places[:, None] - places) <= 1) & ~np.eye(len(places), dtype=bool)
    ahead: Floats = scores - np.where(rivals, scores, np.float32(_NO_RIVAL)).max(axis=1)
    return ahead


def _rescored(analysis: Analysis, group: list[Candidate], models: ChineseModels) -> Features:
    """For candidates that change the same tokens."""
    at, width = group[0].at, len(group[0].ids)
    low, high = max(at - READ - 1, 0), min(at + width + READ + 1, len(analysis.ids))
    start, end = at - low, at - low + width
    variants = np.tile(analysis.ids[low:high], (len(group) + 1, 1))  # the first is as written
    variants[:, 0], variants[:, -1] = START, END
    variants[1:, start:end] = [candidate.ids for candidate in group]
    first = max(start - SCORED, 1)
    positions = np.arange(first, min(end + SCORED, high - low - 1))
    scores = models.language_model.scores(variants, positions)
    changed, gains = scores[1:], scores[1:] - scores[0]
    start, end, total = start - first, end - first, gains.sum(axis=1)
    return Features.of_columns(
        {
            "sentence_gain": total,
            # Each token is predicted from both sides, which counts the change about twice.
            "rescored_odds": total / 2 + [candidate.prior for candidate in group],
            # A right fix helps on both sides, and leaves nothing improbable.
            "gain_before": gains[:, :start].sum(axis=1),
            "gain_after": gains[:, end:].sum(axis=1),
            "rescored_own": changed[:, start:end].sum(axis=1),
            "rescored_mean": changed.mean(axis=1),
            "rescored_lowest": changed.min(axis=1),
        }
    )


def rescoring_features(
    analysis: Analysis, candidates: list[Candidate], models: ChineseModels
) -> Features:
    """The paper's step three: make each change, and see how the sentence's score moves."""
    by_place = defaultdict(list)
    for row, candidate in enumerate(candidates):
        by_place[candidate.at, len(candidate.ids)].append(row)
    groups = by_place.values()
    tables = [_rescored(analysis, [candidates[row] for row in rows], models) for rows in groups]
    grouped_rows = [row for rows in groups for row in rows]
    features = Features.stacked(tables).rows(np.argsort(grouped_rows).tolist())
    ahead = Features.of_columns({"rescored_lead": lead(candidates, features["rescored_odds"])})
    return Features.joined(features, ahead)


def word_features(
    analysis: Analysis, candidate: Candidate, models: ChineseModels
) -> dict[str, float]:
    """Whether the change makes a word or breaks one, looks like a name, or is a known slip."""
    written, at, intended = analysis.written, candidate.at, models.vocabulary.decode(candidate.ids)
    lexicon, likeness, slips = models.lexicon, models.confusions.likeness, models.confusions.slips
    # In a sentence that is improbable throughout, one low score means less.
    row = {"mean_score": float(analysis.scores.mean()), "length": min(len(written), 30)}
    cut_scores = {}
    for side, text in (
        ("old", written),
        ("new", written[:at] + intended + written[at + len(intended) :]),
    ):
        start, end, cut_scores[side] = lexicon.word_at(text, at)
        row[f"{side}_word_length"], row[f"{side}_place_in_word"] = end - start, at - start
        row[f"{side}_word_score"] = lexicon.scores.get(text[start:end], lexicon.unknown)
        # A term that the sentence uses twice is likelier to be meant.
        row[f"{side}_uses"] = max(text.count(text[at - back : at - back + 2]) for back in (0, 1))
    old, new = written[at], intended[0]
    said, meant = (likeness.fuzzy(character) or character for character in (old, new))
    made = slips.pairs.get(old, {})
    return row | {
        "cut_gain": cut_scores["new"] - cut_scores["old"],
        "cut_score": cut_scores["new"],
        # The last word of a sentence with no full stop may be half typed.
        "to_open_end": min(len(written) - 2 - at, 4) if HAN.match(written[-2]) else 5,
        **models.counts.names.features(written, at, new),
        # Writers repeat one another's slips.
        "slip_count": made.get(new, 0),
        "reverse_slip_count": slips.pairs.get(new, {}).get(old, 0),
        "slip_rate": sum(made.values()) / (slips.uses.get(old, 0) + 20),
        "same_shape": new in likeness.shapes.get(old, ""),
        "same_initial": said[0] == meant[0],
        "same_final": said[1:] == meant[1:],
        # 的, 地 and 得 follow rules of their own.
        "old_particle": PARTICLES.find(old),
        "new_particle": PARTICLES.find(new),
    }
