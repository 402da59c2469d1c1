"""What training knows about fixes: learners' corrections, and what dictionaries say of words."""

from dataclasses import dataclass

from zici.inference.models import ModelFiles

FIXES = "grammar-fixes"


@dataclass(frozen=True)
class Corrections:
    """Lists of words have spaces between them, which takes a third of the memory."""

    swapped: dict[str, dict[str, int]]  # written: meant: times. Nothing is written for a gap.
    #: For each of `orders.clues`, how many corrections of word order had it.
    moves: dict[str, int]
    synonyms: dict[str, str]
    #: The English words that define a word. Learners confuse words that translate alike.
    translations: dict[str, str]
    #: Those that go with each noun.
    measure_words: dict[str, str]

    @classmethod
    def load(cls, files: ModelFiles) -> Corrections:
        return cls(**files.read(FIXES, "corrections")["corrections"])
