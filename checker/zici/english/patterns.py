"""Why a word is flagged: the usual pattern, if the counts of books bear one out."""

from zici.english.candidates import LEAST_GAIN, Candidate
from zici.english.lexicon import Lexicon, Part
from zici.english.slots import Encoded
from zici.english.tagger import NOUN
from zici.findings import Reason

#: A verb is shown with its object, if that is at most this many words on.
OBJECT_WITHIN = 3


def _usual_pattern(text: Encoded, best: Candidate, lexicon: Lexicon) -> str:
    """A preposition after the word that asks for it, as in "depend on"."""
    before, _ = text.beside(best.slot.at)
    if best.part != Part.PREPOSITION or not lexicon.forms[: Part.PREPOSITION, before].any():
        return ""
    old, new = lexicon.in_books(before, [text.ids[best.slot.at], best.word])
    return f"{lexicon.words[before]} {lexicon.words[best.word]}" if new - old >= LEAST_GAIN else ""


def _with_object(text: Encoded, best: Candidate, meant: str) -> str:
    """Such as "make a mistake"."""
    sentence, words = text.sentence, [meant]
    if best.part == Part.VERB:
        for at in range(best.slot.at + 1, best.slot.at + 1 + OBJECT_WITHIN):
            if not sentence.lower(at).isalpha():
                break
            words.append(sentence.lower(at))
            if sentence.probability(at, NOUN) > 0.5 and not sentence.starts_a_compound(at):
                return " ".join(words)
    return meant


def reason_for(text: Encoded, best: Candidate, lexicon: Lexicon) -> Reason:
    sentence, at, meant = text.sentence, best.slot.at, lexicon.words[best.word]
    if best.slot.pair:
        written = [sentence.lower(own) for own in best.slot.pair]
        better = [meant if own == at else sentence.lower(own) for own in best.slot.pair]
        return Reason("unusual-pair", " ".join(written), " ".join(better))
    if pattern := _usual_pattern(text, best, lexicon):
        return Reason("usual-pattern", sentence.lower(at), meant, pattern)
    return Reason("better-word", sentence.lower(at), meant, _with_object(text, best, meant))
