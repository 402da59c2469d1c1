"""What might mend a span: nothing in its place, its words in another order, or other words."""

from functools import cached_property

import numpy as np

from zici.chinese.analysis import Analysis
from zici.chinese.grammar.corrections import Corrections
from zici.chinese.grammar.encoder_fixes import EncoderOpinion
from zici.chinese.grammar.fix_words import FixWords, best
from zici.chinese.grammar.orders import orders
from zici.chinese.grammar.spans import Kind, Span
from zici.chinese.grammar.word_classes import partners
from zici.chinese.language_model import LanguageModel
from zici.chinese.lexicon import Lexicon
from zici.chinese.vocabulary import END, RARE_HAN, START, Ids
from zici.inference.encoders.encoder import Encoder
from zici.inference.runtime import Floats
from zici.pipeline.features import Features
from zici.pipeline.stages import NO_PROPOSALS, Proposals

#: The kinds of error that another word mends. The encoder has a say only on these.
WORD_KINDS = (Kind.S, Kind.M)
#: A span is read again with this many tokens on each side.
READ = 6
#: How many words each source gives.
RECORDED, SYNONYMS, TRANSLATED, ALIKE, CLASSMATES, CALLED_FOR = 8, 2, 5, 6, 4, 3
NEARLY, FITTING, GAP_FILLERS = 3, 3, 8
#: A measure word's noun ends within this many tokens.
TO_NOUN = 8
#: Only the writer knows who is meant, so a fix brings in none of these that the sentence lacks.
THIRD_PERSONS = frozenset("他她它")
#: The times that a word counts as having been meant, on top of its record.
_UNRECORDED = np.float32(0.3)
_VERB_AND_OBJECT = 4
_OF_WORDS = (
    # How well its ends suit the neighbours, by the language model's first pass.
    "fit",
    "translates_alike",
    # Learners have a small vocabulary.
    "times_meant",
    "same_class",
    # Whether a conjunction or a noun further off calls for the new word, or for the old.
    "called_for",
    "old_called_for",
)


def window(analysis: Analysis, span: Span, new: list[list[int]]) -> tuple[Ids, int]:
    """The tokens around the span with each of `new` in its place, and where that starts."""
    before = [START, *analysis.ids[max(span.start - READ, 1) : span.start].tolist()]
    after = [*analysis.ids[span.end : -1][:READ].tolist(), END]
    return np.array([before + ids + after for ids in new], dtype=np.int64), len(before)


class FixProposer:
    def __init__(self, model: LanguageModel, lexicon: Lexicon, corrections: Corrections) -> None:
        self._model, self._lexicon, self._corrections = model, lexicon, corrections

    @cached_property
    def _words(self) -> FixWords:
        return FixWords(self._model.vocabulary, self._lexicon, self._corrections)

    def _fits(self, analysis: Analysis, span: Span) -> Floats:
        """For each word, from the distributions in one blank, or in the two ends of a longer."""
        words, blanks = self._words, []
        for width in (1, 2):
            ids, at = window(analysis, span, [[RARE_HAN] * width])
            blanks += list(self._model.distributions(ids[0], np.arange(at, at + width)))
        longer = (blanks[1][words.first] + blanks[2][words.last] + words.scores) / 2
        fits: Floats = np.where(words.lengths == 1, blanks[0][words.first], longer)
        return fits

    def _called_for(self, analysis: Analysis, span: Span) -> list[str]:
        """The other half of a conjunction, a verb again before 得, or a noun's measure words."""
        before, after = analysis.written[: span.start], analysis.written[span.end :]
        if after.startswith("得"):
            return list(before[-_VERB_AND_OBJECT:])
        if before[-1] not in "一二两三四五六七八九十几这那哪每" and not before[-1].isdigit():
            return partners(before, after)
        phrase = after[:TO_NOUN].partition("，")[0]
        words = self._lexicon.cut(phrase.partition("的")[2] or phrase)[:3]
        # The end of a long noun, such as 书 in 中文书, says what it is.
        nouns = (word[at:] for word in words for at in range(len(word)))
        return list(next(filter(None, map(self._corrections.measure_words.get, nouns)), ""))

    def _other_words(
        self, analysis: Analysis, span: Span, encoder: Encoder | None
    ) -> Proposals[str]:
        written, words = analysis.written[span.start : span.end], self._words
        fits, likeness = self._fits(analysis, span), words.likeness(written)
        called_for = self._called_for(analysis, span)
        classes = [rows for members, rows in words.classes.items() if written in members]
        wanted, classmates = words.rows(called_for), np.concatenate([words.single[:0], *classes])
        sources, lengths = [(wanted, CALLED_FOR, fits)], (words.single, words.longer)
        if span.kind == Kind.M:
            likely = fits + np.log(words.omitted + _UNRECORDED)
            sources += [(rows, GAP_FILLERS, likely) for rows in lengths]
        else:
            times = words.times(self._corrections.swapped.get(written, {}))
            shared = words.shared(analysis.ids[span.start : span.end])
            is_short = words.lengths[classmates] == 1
            familiar = fits + np.log(words.meant + _UNRECORDED) / 2
            sources += [
                (np.flatnonzero(times), RECORDED, fits / 2 + np.log(times + _UNRECORDED)),
                (words.rows(self._corrections.synonyms.get(written, "").split()), SYNONYMS, fits),
                (np.flatnonzero(likeness), TRANSLATED, familiar + 10 * likeness),
                (np.flatnonzero(shared), ALIKE, familiar),
                (np.flatnonzero(shared > 1), NEARLY, familiar + 10 * shared.astype(np.float32)),
                *((classmates[own], CLASSMATES, fits) for own in (is_short, ~is_short)),
                *((rows, FITTING, familiar) for rows in lengths),
            ]
        found = [row for source in sources for row in best(*source)]
        opinion = EncoderOpinion(encoder, words, analysis, span) if encoder else None
        found += opinion.proposed() if opinion else []
        strangers = THIRD_PERSONS.difference(analysis.written)
        texts = {row: str(words.texts[row]) for row in found}
        rows = [r for r, text in texts.items() if text != written and strangers.isdisjoint(text)]
        if not rows:
            return NO_PROPOSALS
        own = (
            fits[rows],
            likeness[rows],
            words.meant[rows],
            np.isin(rows, classmates),
            np.isin(rows, wanted),
            np.full(len(rows), written in called_for),
        )
        features = Features.of_columns({_OF_WORDS: np.column_stack(own)})
        if opinion:
            features = Features.joined(features, opinion.features(rows))
        return Proposals([texts[row] for row in rows], features)

    def __call__(self, analysis: Analysis, span: Span, encoder: Encoder | None) -> Proposals[str]:
        if span.kind in WORD_KINDS:
            return self._other_words(analysis, span, encoder)
        written, texts = analysis.written[span.start : span.end], [""]
        if span.kind == Kind.W:
            texts = [
                new for new in dict.fromkeys(orders(self._lexicon.cut(written))) if new != written
            ]
        return Proposals(texts, Features(_OF_WORDS, np.zeros((len(texts), len(_OF_WORDS)), "f4")))
