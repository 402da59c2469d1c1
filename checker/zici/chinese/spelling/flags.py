"""Put the chosen typos into words: their spans, rules, reasons and fixes."""

from collections.abc import Iterator

from zici.chinese.confusions import Kind
from zici.chinese.lexicon import Lexicon
from zici.chinese.sentence import Sentence
from zici.chinese.spelling.candidates import Operation
from zici.chinese.spelling.first_pass import PARTICLES
from zici.chinese.spelling.words import Respelling, wrong_words
from zici.findings import Edit, Flag, Reason, edited
from zici.pipeline.stages import MOST_FIXES, Choice, runners_up

#: Another character for a gap must have this share of the best one's probability.
RUNNER_UP = 0.1

_LIKENESSES = dict.fromkeys(Kind, "similar-sound") | {
    Kind.SAME_TONE: "same-sound",
    Kind.OTHER_READING: "same-sound",
    Kind.SHAPE: "similar-shape",
    Kind.SEEN: "often-confused",
    Kind.UNLIKE: "fits-better",
}
_KEYSTROKES = {
    Operation.DELETE: ("zh-redundant", "redundant"),
    Operation.INSERT: ("zh-missing", "dropped"),
    Operation.SWAP: ("zh-order", "order"),
}


def word_flags(
    sentence: Sentence, choices: list[Choice[Respelling]], lexicon: Lexicon
) -> Iterator[Flag]:
    """For wrong characters."""
    text = sentence.written
    for start, end, weakest, changes in wrong_words(sentence.simplified, choices, lexicon):
        distinct = dict.fromkeys(map(sentence.fix, changes))
        if not (fixes := tuple(fix for fix in distinct if fix)[:MOST_FIXES]):
            continue
        best = fixes[0]
        if all(text[edit.start] in PARTICLES and edit.text in PARTICLES for edit in best):
            # In a word such as 觉得 or 目的地, it is no particle, and no rule explains it.
            rule, kind = "zh-de", f"de-{best[0].text}" if end - start == 1 else "de-in-word"
        else:
            rule, kind = "zh-selection", _LIKENESSES[weakest.candidate.kind]
        reason = Reason(kind, text[start:end], edited(text, best, start, end))
        yield Flag(start, end, rule, reason, weakest.probability, fixes)


def _edit(sentence: Sentence, respelling: Respelling) -> Edit:
    start, new = min(respelling.changes), "".join(respelling.changes.values())
    if respelling.operation == Operation.INSERT:
        return sentence.rewriting(start, start, new[:-1])
    return sentence.rewriting(start, start + len(respelling.changes), new)


def keystroke_flag(sentence: Sentence, choice: Choice[Respelling]) -> Flag:
    """For a character too many, too few or out of order."""
    best = choice.best.candidate
    same_place = [rival for rival in choice.rivals if best.is_varied_by(rival.candidate)]
    edits = [_edit(sentence, own) for own in runners_up([choice.best, *same_place], RUNNER_UP)]
    (start, end, new), (rule, kind) = edits[0], _KEYSTROKES[best.operation]
    if not new and sentence.simplified.endswith(sentence.simplified[start:end], 0, start):
        kind = "doubled"
    reason = Reason(kind, sentence.written[start:end], new)
    fixes = tuple((edit,) for edit in dict.fromkeys(edits))[:MOST_FIXES]
    return Flag(start, end, rule, reason, choice.best.probability, fixes)
