"""The evidence on each candidate, computed by the same code for training and for checking."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from zici.chinese.candidates import Candidate, Reading
from zici.chinese.confusions import Confusions
from zici.chinese.language_model import LanguageModel
from zici.chinese.lexicon import Lexicon
from zici.chinese.names import Names
from zici.chinese.ngrams import CHANGING, REACH, SPANS, likelihoods, window_keys
from zici.chinese.script import HAN
from zici.chinese.vocabulary import END, RARE_HAN, START
from zici.inference.archives import read_archive
from zici.inference.counts import log_counts
from zici.inference.runtime import Floats

#: Rescoring reads this many tokens on each side, and sums the scores of the nearest ones.
#: A change hardly moves the scores further off, so this stands for the sentence score.
READ, SCORED = 5, 3
#: Sums the n-gram counts of each length.
_BY_ORDER = np.array([[n == order for order in (2, 3, 4)] for _, n in SPANS], "f4")[CHANGING]
PARTICLES = "的地得"


class Counts:
    """What the whole corpus says: n-grams, words and names."""

    def __init__(self, folder: Path) -> None:
        archive = read_archive(folder, "chinese-counts")
        self.ngrams = archive["ngrams"]
        self.lexicon = Lexicon(archive["words"], archive["word_counts"])
        self.names = Names(**archive["names"])


def quick_evidence(reading: Reading, candidates: list[Candidate], counts: Counts) -> Floats:
    """What the first pass and the n-gram counts say. It is cheap enough for every candidate."""
    at, ids, odds, prior, kind, idiom = zip(*candidates, strict=True)
    places = np.array(at)
    width = np.array([len(new) for new in ids])
    around = places[:, None] + np.arange(-REACH, REACH + 2)
    old = reading.ids.take(around, mode="clip")
    new = old.copy()
    new[:, REACH] = [pair[0] for pair in ids]
    new[np.arange(len(new)), REACH + width - 1] = [pair[-1] for pair in ids]
    found = log_counts(counts.ngrams, window_keys(np.stack([old, new])))
    before, after = found[..., CHANGING]
    fit_before, fit_after = likelihoods(found)
    gain = (fit_after - fit_before).mean(axis=1)
    scores = reading.scores.take(around[:, 1:-1], mode="clip")
    proposed = reading.distributions[places - 1, new[:, REACH]]
    best = np.full(len(reading.ids), -20, dtype=np.float32)
    np.maximum.at(best, places, odds)
    columns = [
        np.array([odds, prior, kind, width, idiom]).T,
        proposed,
        proposed - scores[:, REACH - 1],
        reading.best[places],
        scores,
        best[places] - odds,
        np.maximum(best[places - 1], best[places + 1]) - odds,
        np.minimum(places, 5),
        np.minimum(len(reading.ids) - places - width, 5),
        old[:, REACH] == RARE_HAN,
        fit_after - fit_before,
        gain + prior,
        gain + odds,
        fit_after.mean(axis=1),
        before,
        after,
        before @ _BY_ORDER,
        after @ _BY_ORDER,
        (after - before) @ _BY_ORDER,
        (after - before)[:, 2:].sum(axis=1),
    ]
    return np.column_stack(columns).astype(np.float32)


def rescore(reading: Reading, candidates: list[Candidate], model: LanguageModel) -> Floats:
    """Step three: read each candidate's sentence again, and see how its score changes."""
    by_place = defaultdict(list)
    for number, candidate in enumerate(candidates):
        by_place[candidate.at, len(candidate.ids)].append(number)
    rows = np.empty((len(candidates), 7), dtype=np.float32)
    for (at, width), numbers in by_place.items():
        low, high = max(at - READ - 1, 0), min(at + width + READ + 1, len(reading.ids))
        start, end = at - low, at - low + width
        variants = np.tile(reading.ids[low:high], (len(numbers) + 1, 1))
        variants[:, 0], variants[:, -1] = START, END
        variants[1:, start:end] = [candidates[number].ids for number in numbers]
        first = max(start - SCORED, 1)
        scores = model.scores(variants, np.arange(first, min(end + SCORED, high - low - 1)))
        gains = scores[1:] - scores[0]
        start, end = start - first, end - first
        total = gains.sum(axis=1)
        rows[numbers] = np.array(
            [
                total,
                total / 2 + [candidates[number].prior for number in numbers],
                gains[:, :start].sum(axis=1),
                gains[:, end:].sum(axis=1),
                scores[1:, start:end].sum(axis=1),
                scores[1:].mean(axis=1),
                scores[1:].min(axis=1),
            ]
        ).T
    return np.column_stack([rows, lead(candidates, rows[:, 1])])


def lead(candidates: list[Candidate], scores: Floats) -> Floats:
    """How far each is ahead of the best rival that would change the same or the next character."""
    places = np.array([candidate.at for candidate in candidates])
    rivals = (abs(places[:, None] - places) <= 1) & ~np.eye(len(places), dtype=bool)
    ahead: Floats = scores - np.where(rivals, scores, np.float32(-20)).max(axis=1)
    return ahead


def word_evidence(
    reading: Reading, at: int, intended: str, counts: Counts, confusions: Confusions
) -> list[float]:
    """Whether the change makes a word or breaks one, looks like a name, or is a known slip."""
    written, lexicon, slips = reading.written, counts.lexicon, confusions.slips
    row = [float(reading.scores.mean()), min(len(written), 30)]
    cuts = []
    for text in (written, written[:at] + intended + written[at + len(intended) :]):
        start, end, score = lexicon.word_at(text, at)
        row += [end - start, at - start, lexicon.scores.get(text[start:end], lexicon.unknown)]
        cuts.append(score)
        # A term that the sentence uses twice is likelier to be meant.
        row.append(max(text.count(text[at - back : at - back + 2]) for back in (0, 1)))
    old, new = written[at], intended[0]
    said, meant = (confusions.likeness.fuzzy(character) or character for character in (old, new))
    made = slips.pairs.get(old, {})
    return [
        *row,
        cuts[1] - cuts[0],
        cuts[1],
        min(len(written) - 2 - at, 4) if HAN.match(written[-2]) else 5,
        *counts.names.evidence(written, at, new),
        made.get(new, 0),
        slips.pairs.get(new, {}).get(old, 0),
        sum(made.values()) / (slips.uses.get(old, 0) + 20),
        new in confusions.likeness.shapes.get(old, ""),
        said[0] == meant[0],
        said[1:] == meant[1:],
        PARTICLES.find(old),
        PARTICLES.find(new),
    ]
