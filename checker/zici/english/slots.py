"""The words of a sentence that are checked, and what each is there."""

from collections.abc import Iterator
from typing import NamedTuple

from zici.english.lexicon import CLASSES, END, START, Lexicon, Part, plain
from zici.english.pairs import Pair, Sentence
from zici.english.tagger import ADJECTIVE, NOUN, VERB

#: A wrong word confuses the tagger, so a part of speech counts from this probability on.
LEAST_TAG_PROBABILITY = 0.15
TAGS = {Part.ADJECTIVE: ADJECTIVE, Part.NOUN: NOUN, Part.VERB: VERB}


class Slot(NamedTuple):
    at: int
    #: What it may be here.
    parts: tuple[Part, ...]
    #: The adjective-noun pair that it is in.
    pair: Pair | None

    @property
    def places(self) -> tuple[int, ...]:
        """Those of the words that a finding marks."""
        return self.pair or (self.at,)


class Encoded:
    """A sentence in the lexicon's words."""

    def __init__(self, sentence: Sentence, lexicon: Lexicon) -> None:
        self.sentence, self.words = sentence, plain(sentence.words)
        self.ids = lexicon.encode(self.words)
        self.unknown_share = sum(own < len(CLASSES) for own in self.ids) / max(len(self.ids), 1)
        self.slots = list(self._slots(lexicon))

    def beside(self, at: int) -> tuple[int, int]:
        return self.ids[at - 1] if at else START, self.ids[at + 1] if self.ids[at + 1 :] else END

    def _slots(self, lexicon: Lexicon) -> Iterator[Slot]:
        """An unknown word has none: it is a term, or a spell checker's business."""
        sentence = self.sentence
        pairs = [pair for pair in sentence.pairs() if not sentence.starts_a_compound(pair.noun)]
        in_pair = {at: pair for pair in reversed(pairs) for at in pair}
        for at, forms in enumerate(lexicon.forms[:, self.ids].T.tolist()):
            if not any(forms) or not sentence.is_ordinary(at) or sentence.touches_code(at):
                continue
            parts = tuple(
                part
                for part in Part
                if forms[part]
                and (part not in TAGS or sentence.tags[at][TAGS[part]] >= LEAST_TAG_PROBABILITY)
            )
            pair = in_pair.get(at)
            if pair and (part := Part.ADJECTIVE if at == pair.adjective else Part.NOUN) in parts:
                yield Slot(at, (part,), pair)
            elif parts:
                yield Slot(at, parts, None)
