"""Quotation marks and brackets that lack their partner."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from zici.prose.marks import BREAK, HIDDEN
from zici.prose.sentences import Sentences

#: Single quotation marks are left out, since ’ is also an apostrophe.
CLOSERS = dict(zip("“「『（(《【", "”」』）)》】", strict=True))
OPENERS = {closer: opener for opener, closer in CLOSERS.items()}
_QUOTES, _ROUND = "“「『", "（("
#: A quotation or a bracket that runs over paragraphs closes within this many characters.
LONGEST = 3000

_MARK = re.compile(f"[{''.join([*CLOSERS, *OPENERS])}]")
#: A mark that is only named, as in “（”.
_NAMED = re.compile(r"(?<=“)[^”](?=”)|(?<=「)[^」](?=」)|(?<=[‘\"']).(?=[’\"'])")
#: What a closing bracket can follow alone: the number of an item, or the eyes of a face.
_BEFORE_LONE_BRACKET = re.compile(r"[\dA-Za-z一二三四五六七八九十ⅰ-ⅹ:：;^_-]\Z")
_NEXT_PARAGRAPH = re.compile(f"[^{BREAK}]*+[\\s{BREAK}{HIDDEN}]*+(.?)")


class Mark(NamedTuple):
    at: int
    character: str
    #: For a round bracket whose partner has the other width, the one that would fit.
    fitting: str | None = None


class Unpaired(NamedTuple):
    origin: int
    sentence: str
    at: int
    kind: str
    new: str | None = None


def _family(character: str) -> str:
    """Round brackets of both widths can close each other."""
    opener = OPENERS.get(character, character)
    return "（" if opener in _ROUND else opener


def unmatched_in(sentence: str) -> list[Mark]:
    """The marks that have no fitting partner in their own sentence."""
    left: list[Mark] = []
    for match in _MARK.finditer(sentence):
        at, character = match.start(), match[0]
        if _NAMED.match(sentence, at):
            continue
        waiting = [
            m
            for m in left
            if m.character in CLOSERS
            and not m.fitting
            and _family(m.character) == _family(character)
        ]
        if character in CLOSERS or not waiting:
            left.append(Mark(at, character))
            continue
        left.remove(opener := waiting[-1])
        if opener.character + character == "（)":
            left.append(Mark(at, character, "）"))
        elif opener.character + character == "(）":
            left.append(opener._replace(fitting="（"))
    return sorted(left)


def _speech_goes_on(prose: str, at: int) -> bool:
    """In speech of several paragraphs, each opens with the mark and only the last closes."""
    following = _NEXT_PARAGRAPH.match(prose, at, at + LONGEST)
    return prose[at] in _QUOTES and following is not None and following[1] == prose[at]


def unpaired(
    prose: str, sentences: Sentences, unmatched: Mapping[str, list[Mark]]
) -> Iterator[Unpaired]:
    """Match what is left in each sentence across the whole text."""
    open_marks: dict[str, list[Unpaired]] = {_family(opener): [] for opener in CLOSERS}
    lone: list[Unpaired] = []
    for origin, sentence in sentences.among(set(unmatched)):
        for at, character, fitting in unmatched[sentence]:
            waiting, place = open_marks[_family(character)], origin + at
            if fitting:
                yield Unpaired(origin, sentence, at, "half-width", fitting)
            elif character in CLOSERS:
                waiting.append(Unpaired(origin, sentence, at, "unclosed"))
            elif waiting and place - waiting[-1].origin < LONGEST:
                waiting.pop()
            elif character not in "）)" or not _BEFORE_LONE_BRACKET.search(sentence, 0, at):
                lone.append(Unpaired(origin, sentence, at, "unopened"))
    for mark in (*lone, *(mark for waiting in open_marks.values() for mark in waiting)):
        place = mark.origin + mark.at
        # A half-width bracket alone is as likely to be code or mathematics.
        if prose[place] not in "()" and not _speech_goes_on(prose, place):
            yield mark
