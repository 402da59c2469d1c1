"""Put an error on a grammar point into a sentence that uses the point correctly."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from training.chinese.cedict import read_entries
from training.context import Context
from training.grammar.essays import Error, Labelled
from training.grammar.points.measures import MeasureWords, listed_measures
from training.grammar.points.patterns import Rule
from training.grammar.points.rules import POINTS, WRONG_MEASURE
from training.grammar.points.words import WordMarker, unmarked
from zici.chinese.grammar.spans import LONGEST
from zici.chinese.models import Counts
from zici.chinese.ngrams import ORDER, log_count
from zici.chinese.script import HAN
from zici.chinese.vocabulary import Vocabulary

RULES = [rule for rules in POINTS.values() for rule in rules]
#: The sources of a sentence with such an error, and of the same sentence without it.
POINT, TWIN = "point", "twin"


class GrammarPoints:
    def __init__(self, mark: WordMarker, measures: MeasureWords) -> None:
        self.mark, self._measures = mark, measures

    def _edits(self, rule: Rule, marked: str) -> Iterator[tuple[int, str, list[str]]]:
        """For each place that fits: its offset, what stands there, and what may be written."""
        for found in rule.regex.finditer(marked):
            parts = [unmarked(part) for part in found.groups()]
            if rule is WRONG_MEASURE:
                meant, choices = parts[0], self._measures.wrong(*parts)
            else:
                meant = "".join(parts)
                choices = [form.format(*parts) for form in rule.written.split(" ")]
            choices = [own for own in choices if own != meant and len(own) <= LONGEST]
            if choices and HAN.fullmatch(meant + choices[0]):
                yield len(unmarked(marked[: found.start(1)])), meant, choices

    def fits(self, rule: Rule, marked: str) -> bool:
        return any(self._edits(rule, marked))

    def apply(self, rule: Rule, text: str, chance: Random) -> Labelled | None:
        """The text with the rule's error, if the rule fits it."""
        if not (edits := list(self._edits(rule, self.mark(text)))):
            return None
        start, meant, choices = chance.choice(edits)
        written = chance.choice(choices)
        error = Error(rule.kind, start, start + len(written), (meant,))
        return Labelled(text[:start] + written + text[start + len(meant) :], (error,), POINT)

    def spoil(self, text: str, chance: Random) -> Labelled | None:
        """The text with the error of any rule that fits it."""
        marked = self.mark(text)
        rules = [r for r in RULES if re.search(r.clue, text) and self.fits(r, marked)]
        if not rules:
            return None
        return self.apply(chance.choices(rules, [rule.weight for rule in rules])[0], text, chance)

    def with_twins(self, texts: Sequence[str], most: int, chance: Random) -> list[Labelled]:
        """At most so many errors, each followed by its twin. The rules take turns."""
        unused = {text: self.mark(text) for text in chance.sample(texts, len(texts))}

        def spoilt(rule: Rule) -> Iterator[tuple[Labelled, Labelled]]:
            for text in filter(re.compile(rule.clue).search, list(unused)):
                if text in unused and self.fits(rule, unused[text]):
                    del unused[text]
                    if error := self.apply(rule, text, chance):
                        yield error, Labelled(text, (), TWIN)

        streams = {rule: spoilt(rule) for rule in RULES}
        found: list[Labelled] = []
        while streams and len(found) < 2 * most:
            rule = chance.choices(list(streams), [rule.weight for rule in streams])[0]
            if pair := next(streams[rule], None):
                found += pair
            else:
                del streams[rule]
        return found


def load_points(context: Context) -> GrammarPoints:
    hsk = [line.split("\t") for line in context.data.lines("zh.hsk")]
    vocabulary = context.files.shared(Vocabulary.load)
    ngrams = context.files.shared(Counts).ngrams

    def count(text: str) -> float:
        return log_count(ngrams, vocabulary.encode(text)[0][1:-1][:ORDER])

    listed = listed_measures(hsk, read_entries(context.data))
    return GrammarPoints(WordMarker(hsk), MeasureWords(listed, count))
