"""Batches for the English Bi-LSTM: text with generated errors, then learners' sentences too."""

import random
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from training.context import Context
from training.english.essays import Labelled, load_essays
from training.english.noise import Noise, relabelled
from training.english.text import LONGEST, load_text
from zici.english.lexicon import Lexicon

#: How much a sentence counts, by the start of its source's name. Learners write plainly.
WEIGHTS = {
    "everyday": 2.0,
    "treebanks": 2.0,
    "mixed": 1.5,
    "textbook": 1.5,
    "science": 0.6,
    "code": 0.6,
}
#: The share of learners' corrected sentences in the text that is given errors.
CORRECTED = 0.05


class Mix(NamedTuple):
    #: The share of learners' labelled sentences. The rest are edited text with generated errors.
    labelled: float
    #: A factor on the rate of those.
    noise: float


FIRST_MIX, LAST_MIX = Mix(labelled=0, noise=2.5), Mix(labelled=0.6, noise=0.7)


class Sentences:
    def __init__(self, context: Context) -> None:
        self.lexicon = context.files.shared(Lexicon.load)
        essays = [essay for essay in context.shared(load_essays) if not essay.held_back]
        self._noise = Noise(self.lexicon, [essay for essay in essays if essay.corrected])
        self._corrected = [essay.corrected for essay in essays if essay.corrected]
        self.labelled = [relabelled(e.written, self.lexicon) for e in essays if e.corrected]
        sources = context.shared(load_text).read
        self._sources = list(sources.values())
        self._weights = [
            len(found) * next((w for start, w in WEIGHTS.items() if name.startswith(start)), 1)
            for name, found in sources.items()
        ]

    def _draw(self, mix: Mix, chance: random.Random) -> Labelled:
        if chance.random() < mix.labelled:
            return chance.choice(self.labelled)
        if chance.random() < CORRECTED:
            return self._noise(chance.choice(self._corrected), mix.noise, chance)
        source = chance.choices(self._sources, self._weights)[0]
        return self._noise(chance.choice(source).split(" "), mix.noise, chance)

    def batches(self, mix: Mix, size: int, seed: int) -> Iterator[list[Labelled]]:
        """Sentences of one length wait until they fill a batch of `size`, without end."""
        chance, waiting = random.Random(seed), defaultdict(list)
        while True:
            sentence = self._draw(mix, chance)
            if len(sentence.words) <= LONGEST:
                waiting[length := len(sentence.words)].append(sentence)
                if (len(waiting[length]) + 1) * length > size:
                    yield waiting.pop(length)

    def steps_for(self, passes: float, mix: Mix, size: int) -> int:
        """How many batches of `size` words go so often through the labelled sentences."""
        words = sum(len(sentence.words) for sentence in self.labelled)
        return int(passes * words / mix.labelled / size) + 1
