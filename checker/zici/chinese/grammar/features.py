"""The features of a span that the taggers suspect."""

from collections.abc import Mapping

from zici.chinese.analysis import Analysis
from zici.chinese.grammar.fixes import GAINS, RankedFixes
from zici.chinese.grammar.points import point_of
from zici.chinese.grammar.repeats import doubled
from zici.chinese.grammar.spans import Span
from zici.chinese.grammar.tagger_inputs import ngram_counts
from zici.chinese.models import Counts
from zici.inference.runtime import Floats

#: The ranker corrects the odds of this feature.
TAGGED = "taggers_probability"


def _tagger_features(
    tagger: str, probabilities: Floats, span: Span, near: slice
) -> dict[str, float]:
    own = probabilities.item(span.start, span.kind, max(span.end - span.start - 1, 0))
    nearby, total = probabilities[near], float(probabilities.sum())
    return {
        f"{tagger}_probability": own,
        # A tagger can be sure of an error, and unsure of its edges or its kind.
        f"{tagger}_same_kind_nearby": float(nearby[:, span.kind].sum()),
        f"{tagger}_nearby": float(nearby.sum()),
        f"{tagger}_share_of_best_nearby": own / float(nearby.max()),
        # A learner's sentence is doubtful throughout.
        f"{tagger}_in_sentence": total,
        f"{tagger}_per_token": total / len(probabilities),
    }


def _fix_features(fixes: RankedFixes) -> dict[str, float]:
    """If no fix makes the sentence more probable, it is likely right as it is."""
    if not fixes.scored:
        return dict.fromkeys((*GAINS, "fix_probability", "largest_gain"), 0)
    best = fixes.scored[0]
    gains = dict(zip(GAINS, fixes.features.matrix(GAINS)[best.row].tolist(), strict=True))
    largest = float(fixes.features["gain_in_total"].max())
    return gains | {"fix_probability": best.probability, "largest_gain": largest}


def span_features(
    analysis: Analysis, span: Span, tagged: Mapping[str, Floats], fixes: RankedFixes, counts: Counts
) -> dict[str, float]:
    """`tagged` has the probabilities of all spans, by each tagger and by the `taggers` together."""
    kind, start, end = span
    written, lexicon, near = analysis.written, counts.lexicon, slice(max(start - 2, 0), end + 2)
    row: dict[str, float] = {}
    for tagger, probabilities in tagged.items():
        row |= _tagger_features(tagger, probabilities, span, near)
    first_copy = max(start - (end - start), 0)
    _, bigram, trigram, fourgram = ngram_counts(analysis.ids, counts.ngrams)[first_copy]
    return (
        row
        | _fix_features(fixes)
        | {
            "kind": kind,
            # A fix that a textbook would name is seldom a matter of taste.
            "named_point": any(
                point_of(written, start, end, fix.candidate) for fix in fixes.scored[:1]
            ),
            "span_length": end - start,
            # Reduplication, as in 一个一个 and 研究研究, is in the corpus, and a slip is not.
            "doubled": doubled(written, span),
            "word_score": lexicon.scores.get(written[start:end], lexicon.unknown),
            "starts_with_yi": written[start] == "一",
            "bigram_before": bigram,
            "trigram_before": trigram,
            "fourgram_before": fourgram,
            # An error seldom starts or ends inside a word.
            "start_in_word": start - lexicon.word_at(written, start).start,
            "end_in_word": end - lexicon.word_at(written, end).start,
            "lowest_score_nearby": analysis.scores[near].min(),
            "mean_score": analysis.scores.mean(),
            # A short or unfinished sentence lacks words by nature.
            "from_start": min(start, 5),
            "to_end": min(len(written) - end, 5),
            "length": min(len(written), 40),
            "unfinished": written[-2].isalnum(),
        }
    )
