"""What the encoder expects in the place of each doubted word, from a few masked passes."""

from collections.abc import Sequence

import numpy as np

from zici.english.lexicon import Ids, Lexicon
from zici.english.opinions import NEVER, Opinion, noisy_channel
from zici.english.slots import Encoded
from zici.inference.encoders.encoder import Encoder
from zici.inference.models import ModelFiles

#: The masks of one pass are at least this many words apart, so each keeps its neighbours.
APART, MOST_PASSES = 3, 2
#: A pass reads this many words before its first mask and after its last.
RADIUS = 14
#: It reads only the start of a long word.
LONGEST_WORD = 24


def passes(places: Sequence[int]) -> list[list[int]]:
    """Each place joins the first pass that has room for it. The last ones may find none."""
    found: list[list[int]] = [[] for _ in range(MOST_PASSES)]
    for at in places:
        roomy = (own for own in found if all(abs(at - other) >= APART for other in own))
        next(roomy, []).append(at)
    return [sorted(own) for own in found if own]


class SecondOpinion:
    def __init__(self, files: ModelFiles, encoder: Encoder) -> None:
        self._encoder, self._lexicon = encoder, files.shared(Lexicon.load)
        own = {word: at for at, word in enumerate(encoder.tokenizer.words)}
        #: For each word of the lexicon, its place in the encoder's scores, or -1.
        self._columns: Ids = np.array([own.get(word, -1) for word in self._lexicon.words])

    def __call__(self, text: Encoded, places: Sequence[int]) -> dict[int, Opinion]:
        """The most doubted place is first. A word that has no token of its own gets no opinion."""
        tokenizer, found = self._encoder.tokenizer, {}
        for masked in passes([at for at in places if self._columns[text.ids[at]] >= 0]):
            low = max(masked[0] - RADIUS, 0)
            words = [word[:LONGEST_WORD] for word in text.words[low : masked[-1] + RADIUS + 1]]
            for at in masked:
                words[at - low] = self._lexicon.words[text.ids[at]]  # one token, with no capital
            ids, firsts = tokenizer.encode_words(words)
            positions = firsts[np.array(masked) - low]
            ids[positions] = tokenizer.mask
            for at, scores in zip(masked, self._encoder.read(ids, positions)[0], strict=True):
                expected = np.where(self._columns < 0, np.float32(NEVER), scores[self._columns])
                found[at] = noisy_channel(expected, text.ids[at], self._lexicon)
        return found
