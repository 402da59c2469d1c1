"""Rank a span's fixes by the sentence score that each gives, and by learners' corrections."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.grammar.corrections import FIXES, Corrections
from zici.chinese.grammar.fix_candidates import WORD_KINDS, FixProposer, window
from zici.chinese.grammar.orders import CLUES, clues
from zici.chinese.grammar.spans import Kind, Span
from zici.chinese.grammar.tagger_inputs import ngram_counts
from zici.chinese.models import ChineseModels
from zici.chinese.vocabulary import RARE_HAN
from zici.inference.encoders.encoder import Encoder
from zici.inference.models import ModelFiles
from zici.inference.runtime import Floats
from zici.pipeline.features import Features, prefixed
from zici.pipeline.ranker import Ranker
from zici.pipeline.stages import NO_PROPOSALS, Proposals, Scored, score

RERANKER = "grammar-fixes-reranker"
#: The sentence score sums the tokens of the span, and this many on each side.
SCORED = 3
#: A rough ranking reads only so many other words, which saves most of the time.
ROUGH = 6
#: How well a text reads in the span: by the language model, and by the n-grams that cross it.
_MEASURES = (
    *("total", "before", "inside", "after", "lowest"),
    *("bigrams", "trigrams", "fourgrams", "rarest_bigram"),
)
#: What a fix adds to each.
GAINS = prefixed("gain_in", _MEASURES)
_ABSOLUTE = (*_MEASURES, "first_fit", "combined")
_BEHIND_BEST = prefixed("behind_best", _ABSOLUTE)
_MOVES = prefixed("times_moved", CLUES)
#: What a like meaning, and a word further off that calls for it, add to a word's promise.
_ALIKE, _CALLED_FOR = 3, 5


def _promise(fit: np.ndarray, times_corrected: np.ndarray) -> np.ndarray:
    promise: np.ndarray = fit / 2 + 2 * np.log(times_corrected + 0.3)
    return promise


class FixFeatures:
    def __init__(self, models: ChineseModels, corrections: Corrections) -> None:
        self._models, self._corrections = models, corrections
        self._proposer = FixProposer(models.language_model, models.lexicon, corrections)

    def _measures(self, analysis: Analysis, span: Span, texts: list[str]) -> Floats:
        """A row of `_MEASURES` for each text. Texts of one length go through the model together."""
        by_length, ids = defaultdict(list), self._models.vocabulary.ids
        for number, text in enumerate(texts):
            by_length[len(text)].append(number)
        rows = np.zeros((len(texts), len(_MEASURES)), dtype=np.float32)
        for length, numbers in by_length.items():
            new = [[ids.get(character, RARE_HAN) for character in texts[n]] for n in numbers]
            variants, start = window(analysis, span, new)
            low, high = max(start - SCORED, 1), min(start + length + SCORED, variants.shape[1] - 1)
            if low == high:
                continue
            scores = self._models.language_model.scores(variants, np.arange(low, high))
            before, inside, after = np.split(scores, [start - low, start - low + length], axis=1)
            ngrams = ngram_counts(variants, self._models.counts.ngrams)
            bigrams, trigrams, fourgrams = (
                ngrams[:, max(start - n, 0) : start + length, n] for n in (1, 2, 3)
            )
            rows[numbers] = Features.of_columns(
                {
                    "total": scores.sum(axis=1),
                    "before": before.sum(axis=1),
                    "inside": inside.sum(axis=1),
                    "after": after.sum(axis=1),
                    "lowest": scores.min(axis=1),
                    "bigrams": bigrams.mean(axis=1),
                    "trigrams": trigrams.mean(axis=1),
                    "fourgrams": fourgrams.mean(axis=1),
                    "rarest_bigram": bigrams.min(axis=1),
                }
            ).matrix(_MEASURES)
        return rows

    def _word_features(self, analysis: Analysis, span: Span, text: str) -> dict[str, float]:
        written = analysis.written[span.start : span.end]
        lexicon, sound = self._models.lexicon, self._models.confusions.sound
        swapped, synonyms = self._corrections.swapped, self._corrections.synonyms
        record = swapped.get(written, {})
        own_clues = clues(written, text) if span.kind == Kind.W else [""] * len(CLUES)
        moves = [self._corrections.moves.get(clue, 0) for clue in own_clues]
        return {
            "new_length": len(text),
            "old_length": len(written),
            # Learners repeat one another's errors.
            "times_corrected": record.get(text, 0),
            "share_of_corrections": record.get(text, 0) / (sum(record.values()) + 2),
            "times_reversed": swapped.get(text, {}).get(written, 0),
            # A wrong word is usually like the right one.
            "synonym": text in synonyms.get(written, "").split(),
            "shared_characters": len(set(text) & set(written)),
            "same_sound": sound(text) == sound(written),
            "new_word_score": lexicon.scores.get(text, lexicon.unknown),
            "old_word_score": lexicon.scores.get(written, lexicon.unknown),
            # A new order that cuts a word in two is wrong.
            "added_words": len(lexicon.cut(text)) - len(lexicon.cut(written)),
            "kind": span.kind,
            "uses_in_sentence": analysis.written.count(text) if text else 0,
            **dict(zip(_MOVES, moves, strict=True)),
            # A span seldom includes what stays in place.
            "same_start": text[:1] == written[:1],
            "same_end": text[-1:] == written[-1:],
        }

    def _likeliest(self, written: str, proposals: Proposals[str]) -> Proposals[str]:
        """By what is known of them before the language model reads any."""
        texts, known = proposals.candidates, proposals.features
        record = self._corrections.swapped.get(written, {})
        promise = _promise(known["fit"], np.array([record.get(text, 0) for text in texts]))
        promise += _ALIKE * known["translates_alike"] + _CALLED_FOR * known["called_for"]
        rows = np.argsort(-promise, kind="stable")[:ROUGH].tolist()
        return Proposals([texts[row] for row in rows], known.rows(rows))

    def propose(
        self, analysis: Analysis, span: Span, encoder: Encoder | None = None, rough: bool = False
    ) -> Proposals[str]:
        proposals = self._proposer(analysis, span, encoder)
        if rough and span.kind in WORD_KINDS and len(proposals.candidates) > ROUGH:
            proposals = self._likeliest(analysis.written[span.start : span.end], proposals)
        if not (texts := proposals.candidates):
            return NO_PROPOSALS
        measures = self._measures(analysis, span, [analysis.written[span.start : span.end], *texts])
        as_written, fixed = measures[0], measures[1:]
        words = Features.of_rows([self._word_features(analysis, span, text) for text in texts])
        words = Features.joined(proposals.features, words)
        fit, times = words["fit"].astype(float), words["times_corrected"].astype(float)
        combined = Features(_MEASURES, fixed)["total"] + _promise(fit, times)
        absolute = np.column_stack([fixed, fit, combined])
        scores = Features.of_columns(
            {
                GAINS: fixed - as_written,
                _BEHIND_BEST: absolute - absolute.max(axis=0),
                _ABSOLUTE: absolute,
            }
        )
        return Proposals(texts, Features.joined(scores, words))


class RankedFixes(NamedTuple):
    #: Likeliest first, each with the probability that it is right if the span is an error.
    scored: list[Scored[str]]
    features: Features


class FixRanker:
    def __init__(self, files: ModelFiles) -> None:
        self._files = files
        self._features = FixFeatures(files.shared(ChineseModels), Corrections.load(files))

    def __call__(
        self, analysis: Analysis, span: Span, encoder: Encoder | None = None, rough: bool = False
    ) -> RankedFixes:
        encoder = encoder if span.kind in WORD_KINDS else None
        proposals = self._features.propose(analysis, span, encoder, rough)
        ranker = self._files.shared(Ranker.load, RERANKER if encoder else FIXES)
        if len(proposals.candidates) == 1:
            return RankedFixes([Scored(proposals.candidates[0], 1.0, 0)], proposals.features)
        return RankedFixes(score(proposals, ranker), proposals.features)
