"""Put learners' errors into edited English: wrong choices of word, and the slips around them."""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

from training.english.chances import SMOOTHING
from training.english.essays import Essay, Labelled, correct
from zici.english.lexicon import END, START, Form, Lexicon, Part
from zici.english.opinions import Label

#: A related word is this many times as likely in an adjective-noun pair.
IN_PAIR = 4
#: No word is spoilt more often than this, by any one kind of error.
MOST = 0.2
#: A related word is an error only if the log counts with its neighbours fall by this much.
LEAST_FALL = 1.5
#: For `in_pair`: that fall, the share of two steps, and the share of nouns that are spoilt.
LEAST_FALL_IN_PAIR, TWO_STEPS, NOUNS = 2.0, 0.4, 0.4
MISSPELT, ARTICLE_DROPPED = 0.004, 0.03
_ARTICLES = ("a", "an", "the")
_BEFORE_PARTICIPLE = frozenset(("have", "has", "had", "be", "is", "are", "was", "were", "been"))
_PAST_FORMS = Form.PAST | Form.PARTICIPLE


#: By the word meant, the chance of each word that may be written for it.
Chances = dict[str, dict[str, float]]


def _no_chances() -> Chances:
    return defaultdict(lambda: defaultdict(float))


class _Choice(NamedTuple):
    """What may be written for one word."""

    words: list[str]
    weights: list[float]
    total: float


def _choices(weights: Chances) -> dict[str, _Choice]:
    return {
        w: _Choice(list(own), list(own.values()), sum(own.values())) for w, own in weights.items()
    }


def relabelled(sentence: Labelled, lexicon: Lexicon) -> Labelled:
    """The sets call "economical" for "economic" an error of form, but it is a wrong choice."""
    labels = list(sentence.labels)
    for at, meant in sentence.meant.items():
        old, new = lexicon.ids.get(sentence.words[at].lower()), lexicon.ids.get(meant)
        if old and new:
            shared = lexicon.forms[:, old].astype(bool) & lexicon.forms[:, new].astype(bool)
            inflected = shared & (lexicon.lemmas[:, old] == lexicon.lemmas[:, new])
            if (lexicon.forms[:, old] & lexicon.forms[:, new]).any() and not inflected.any():
                labels[at] = Label.WRONG_CHOICE.value
    return sentence._replace(labels=labels)


class Noise:
    def __init__(self, lexicon: Lexicon, essays: list[Essay]) -> None:
        self._lexicon = lexicon
        uses = Counter(word.lower() for essay in essays for word in essay.written.words)
        slips = _no_chances()
        for words, labels, meant in (relabelled(essay.written, lexicon) for essay in essays):
            for at, word in meant.items():
                if labels[at] == Label.OTHER_ERROR:
                    slips[word][words[at].lower()] += 1.5 / (uses[word] + SMOOTHING)
        self._slips = _choices(slips)
        self._corrected, self._related = map(_choices, self._stand_ins())
        self._is_adjective, self._is_noun = (lexicon.shares[: Part.VERB] > 0.3).tolist()

    def _stand_ins(self) -> tuple[Chances, Chances]:
        """By the word meant: those that teachers corrected to it, and those related to it."""
        lexicon, tables = self._lexicon, (_no_chances(), _no_chances())
        for wrong, written in enumerate(lexicon.words):
            relatives = lexicon.relatives(wrong)
            shares = lexicon.shares[relatives.parts, relatives.words, None]
            chances = (shares * relatives.chances).tolist()
            for right, both in zip(relatives.words.tolist(), chances, strict=True):
                for table, chance in zip(tables, both, strict=True):
                    if chance:
                        table[lexicon.words[right]][written] += chance
        return tables

    def _fits(self, words: list[str], at: int, old: int, new: int) -> bool:
        """Whether it keeps the tense, which "taken" does not for "made" in "she made it"."""
        before, after = self._lexicon.forms[Part.VERB, [old, new]].tolist()
        if before & _PAST_FORMS != _PAST_FORMS or not after & _PAST_FORMS:
            return True
        participle = not _BEFORE_PARTICIPLE.isdisjoint(words[max(at - 2, 0) : at])
        return bool(after & (Form.PARTICIPLE if participle else Form.PAST))

    def _is_in_pair(self, before: int, word: int, after: int) -> bool:
        adjective, noun = self._is_adjective, self._is_noun
        return bool((adjective[word] and noun[after]) or (adjective[before] and noun[word]))

    def _fall(self, before: int, old: int, new: int, after: int) -> float:
        """How much lower the new word's log counts with its neighbours are."""
        lexicon, both = self._lexicon, [old, new]
        if self._is_adjective[old] and self._is_noun[after]:
            counts = lexicon.as_pair(both, after)
        elif self._is_adjective[before] and self._is_noun[old]:
            counts = lexicon.as_pair(before, both)
        else:
            counts = lexicon.in_books(before, both) + lexicon.in_books(both, after)
            counts -= 0.7 * lexicon.commonness[both]
        return float(counts[0] - counts[1])

    def _wrong_choice(
        self, words: list[str], ids: list[int], at: int, factor: float, chance: random.Random
    ) -> str | None:
        """`ids` have the sentence's marks."""
        before, old, after = ids[at : at + 3]
        word, in_pair = self._lexicon.words[old], self._is_in_pair(before, old, after)
        for table, rate in (
            (self._corrected, 1.5),
            (self._related, IN_PAIR if in_pair else 1),
        ):
            if (own := table.get(word)) and chance.random() < factor * min(own.total * rate, MOST):
                wrong = chance.choices(own.words, own.weights)[0]
                new = self._lexicon.ids[wrong]
                recorded = table is self._corrected and not in_pair
                if self._fits(words, at, old, new) and (
                    recorded or self._fall(before, old, new, after) >= LEAST_FALL
                ):
                    return wrong
        return None

    def _slip(self, word: str, chance: random.Random) -> str | None:
        if (own := self._slips.get(word)) and chance.random() < min(own.total, MOST):
            return chance.choices(own.words, own.weights)[0]
        if len(word) > 5 and chance.random() < MISSPELT:
            at = chance.randrange(1, len(word))
            return word[:at] + word[at + 1 :]
        return None

    def _write(self, sentence: Labelled, at: int, wrong: str, label: Label) -> None:
        words, lexicon = sentence.words, self._lexicon
        sentence.labels[at], sentence.meant[at] = label.value, words[at].lower()
        words[at] = wrong.capitalize() if words[at][0].isupper() else wrong
        if at and words[at - 1] in ("a", "an") and wrong in lexicon.ids:
            words[at - 1] = "an" if lexicon.takes_an[lexicon.ids[wrong]] else "a"

    def in_pair(self, words: list[str], chance: random.Random) -> Labelled:
        """With at most one error, which turns a usual adjective-noun pair into a rare one.

        Learners also write words that no list relates, so some are a relative's relative.
        """
        lexicon, made = self._lexicon, correct(words)
        ids = [START, *lexicon.encode(words), END]
        if places := [at for at in range(len(words)) if self._is_in_pair(*ids[at : at + 3])]:
            before, old, after = ids[(at := chance.choice(places)) : at + 3]
            wrong = lexicon.words[old]
            for _ in range(1 + (chance.random() < TWO_STEPS)):
                if own := chance.choice((self._related, self._corrected)).get(wrong):
                    wrong = chance.choices(own.words, own.weights)[0]
            new, is_adjective = lexicon.ids[wrong], self._is_adjective[old] and self._is_noun[after]
            same_part = (self._is_adjective if is_adjective else self._is_noun)[new]
            wanted = is_adjective or chance.random() < NOUNS
            if same_part and wanted and self._fall(before, old, new, after) >= LEAST_FALL_IN_PAIR:
                self._write(made, at, wrong, Label.WRONG_CHOICE)
        return made

    def __call__(self, words: list[str], factor: float, chance: random.Random) -> Labelled:
        """`factor` is on the rate of wrong choices. Half of the sentences get no other errors."""
        if sloppy := chance.random() < 0.5:
            kept = [w for w in words if w not in _ARTICLES or chance.random() > ARTICLE_DROPPED]
            words = kept or words
        ids, made = [START, *self._lexicon.encode(words), END], correct(words)
        for at, word in enumerate(words):
            if at - 1 in made.meant:
                continue
            if wrong := self._wrong_choice(words, ids, at, factor, chance):
                self._write(made, at, wrong, Label.WRONG_CHOICE)
            elif sloppy and (wrong := self._slip(word, chance)):
                self._write(made, at, wrong, Label.OTHER_ERROR)
        return made
