"""Which measure words do not go with a noun."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from training.chinese.cedict import Entry

#: The measure words that learners know. The first few are the ones that they overuse.
COMMON = "个个个个个个件件件条条条张张张本本只只辆双把位台支座棵头匹首封片块间部节家"
#: These count events, times or kinds, and go with nouns of any shape.
_NOT_FOR_THINGS = frozenset("次遍岁天年些")
#: A wrong pair is rarer in the corpus than the written one by at least this log ratio.
RARER = 3.0
#: And its own log count is no higher than this.
RARE = 2.5


def listed_measures(
    hsk: Iterable[list[str]], cedict: dict[str, list[Entry]]
) -> dict[str, set[str]]:
    listed: dict[str, set[str]] = defaultdict(set)
    for row in hsk:
        listed[row[0]].update(row[6].replace(",", ""))
    for noun, entries in cedict.items():
        listed[noun].update(measure for entry in entries for measure in entry.measure_words)
    return {noun: measures for noun, measures in listed.items() if measures}


class MeasureWords:
    def __init__(self, listed: dict[str, set[str]], log_count: Callable[[str], float]) -> None:
        """The lists leave out much that is right, so a wrong pair must also be rare in print."""
        self._listed, self._log_count = listed, log_count
        self._wrong: dict[tuple[str, str], list[str]] = {}

    def wrong(self, measure: str, noun: str) -> list[str]:
        """What a learner might write in place of the measure word, the likelier ones repeated."""
        listed = self._listed.get(noun, set())
        if measure in _NOT_FOR_THINGS:
            return []
        if (measure, noun) not in self._wrong:
            most = min(self._log_count(measure + noun) - RARER, RARE)
            if measure in listed:
                most = max(most, 0)
            rare = {other for other in set(COMMON) if self._log_count(other + noun) <= most}
            self._wrong[measure, noun] = [other for other in COMMON if other in rare - listed]
        return self._wrong[measure, noun]
