"""Whether one spelling is a slip for another: alike in one character, and odd as it stands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from zici.chinese.confusions import PRONOUNS
from zici.chinese.lexicon import Lexicon
from zici.chinese.models import ChineseModels
from zici.chinese.ngrams import ORDER, log_count
from zici.chinese.script import simplified

#: A character with a lower log probability in its place is odd.
IMPROBABLE = -5.0
#: The log probabilities from which a word is known, is common, and can stand anywhere.
KNOWN_WORD, COMMON_WORD, FUNCTION_WORD = -14.5, -11.0, -7.5
#: With a higher log count in the corpus, some characters are known to go together.
SEEN = 2.0
#: Terms are told apart by just such characters: pronouns, numbers and directions.
_NEVER = frozenset("".join(PRONOUNS) + "的地得一二三四五六七八九十百千万左右上下")


class Alphabet:
    """Some characters, indexed by what they can be mistaken for."""

    def __init__(self, chinese: ChineseModels, characters: Iterable[str] = ()) -> None:
        self._likeness = chinese.confusions.likeness
        self._characters: set[str] = set()
        self._by_sound: dict[str, set[str]] = defaultdict(set)
        self._by_shape: dict[str, str] = defaultdict(str)
        self.add(characters)

    def __iter__(self) -> Iterator[str]:
        return iter(self._characters)

    def _sound(self, character: str) -> str:
        return "".join(self._likeness.syllables(character)[:1]) or character

    def add(self, characters: Iterable[str]) -> None:
        for character in set(characters) - self._characters - _NEVER:
            self._characters.add(character)
            self._by_sound[self._sound(character)].add(character)
            for similar in self._likeness.shapes.get(character, ""):
                self._by_shape[similar] += character

    def like(self, character: str) -> set[str]:
        """The others with its sound, in any tone, or with a like shape."""
        if character in _NEVER:
            return set()
        shapes = self._characters.intersection(self._likeness.shapes.get(character, ""))
        found = shapes.union(
            self._by_sound.get(self._sound(character), ()), self._by_shape.get(character, ())
        )
        return found - {character}


def corpus_log_count(chinese: ChineseModels, text: str) -> float:
    """For up to four characters."""
    return log_count(chinese.counts.ngrams, chinese.vocabulary.encode(simplified(text))[0][1:-1])


def _cuts_a_word(lexicon: Lexicon, text: str, edge: int) -> bool:
    if edge == len(text):
        return False
    start, end, _ = lexicon.word_at(text, edge)
    return start < edge and lexicon.scores[text[start:end]] > COMMON_WORD


def _sounds_same(chinese: ChineseModels, first: str, second: str) -> bool:
    syllables = chinese.confusions.likeness.syllables
    return syllables(first)[:1] == syllables(second)[:1]


def _reads_as_words(lexicon: Lexicon, text: str, start: int, end: int, at: int) -> bool:
    """Whether the character at `at` has an ordinary use here, which explains it."""

    def score(low: int, high: int) -> float:
        return lexicon.scores.get(text[low:high], lexicon.unknown)

    def in_known_word(place: int) -> bool:
        low, high, _ = lexicon.word_at(text, place)
        return high - low > 1 and score(low, high) > KNOWN_WORD

    if text[start:end] in lexicon.scores or any(
        _cuts_a_word(lexicon, text, e) for e in (start, end)
    ):
        return True
    if in_known_word(at):
        return True
    if at not in (start, end - 1):
        return False
    # At an edge, it may just stand beside a shorter word.
    return in_known_word(at + 1 if at == start else at - 1) or score(at, at + 1) > FUNCTION_WORD


def is_slip(chinese: ChineseModels, sentence: str, start: int, term: str) -> bool:
    """Whether the text at `start`, one character off the term, makes no sense as it stands."""
    text, meant, end = simplified(sentence), simplified(term), start + len(term)
    changed = [at for at in range(start, end) if text[at] != meant[at - start]]
    if len(changed) != 1:
        return False
    (at,) = changed
    same_sound = _sounds_same(chinese, text[at], meant[at - start])
    if (len(term) == 2 and not same_sound) or _reads_as_words(
        chinese.lexicon, text, start, end, at
    ):
        return False
    if len(term) <= ORDER and corpus_log_count(chinese, text[start:end]) > SEEN:
        return False
    if same_sound and len(term) > 2:
        return True
    # A short term or a like shape is easily met by chance, so the spelling must be odd as well.
    pairs = (text[low : low + 2] for low in (at - 1, at) if start <= low <= end - 2)
    analysis = chinese.analyse(text)
    improbable = analysis.scores[analysis.offsets.searchsorted(at)] < IMPROBABLE
    return bool(improbable) and min(corpus_log_count(chinese, pair) for pair in pairs) <= SEEN
