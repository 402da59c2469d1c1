"""A document's own terms: spellings that it uses throughout are meant, however rare."""

from collections import Counter
from collections.abc import Iterator

from zici.chinese.script import HAN
from zici.findings import Flag

#: A term is used this many times for each use of its fix, and for one more.
USES = 3
#: An input method or a learner repeats slips, so only doubtful findings give way. The second
#: bar is for a term that passes unflagged in most of its sentences.
DOUBTFUL = {"zh-selection": (0.9, 0.98), "en-adjective-noun": (0.6, 0.6)}


def _spellings(sentence: str, flag: Flag) -> Iterator[tuple[str, str]]:
    """The word as written and as fixed. A single character is taken with two neighbours."""
    _, written, meant, _ = flag.reason
    if len(written) > 1:
        yield written, meant
        return
    for start in range(max(flag.start - 2, 0), min(flag.start + 1, len(sentence) - 2)):
        before, after = sentence[start : flag.start], sentence[flag.end : start + 3]
        if HAN.fullmatch(before + after):
            yield before + written + after, before + meant + after


class Terms:
    """Counts in the distinct sentences of a text. An edit recounts only the changed ones."""

    def __init__(self) -> None:
        self._sentences: set[str] = set()
        self._counts: dict[str, int] = {}

    def _recount(self, now: set[str], terms: set[str]) -> None:
        changed = now ^ self._sentences if terms & self._counts.keys() else set()
        added, removed = "\n".join(changed & now), "\n".join(changed - now)
        whole = "\n".join(now) if terms - self._counts.keys() else ""
        self._sentences, self._counts = (
            now,
            {
                term: self._counts[term] + added.count(term) - removed.count(term)
                if term in self._counts
                else whole.count(term)
                for term in terms
            },
        )

    def excused(self, sentences: set[str], flags: list[tuple[str, Flag]]) -> set[int]:
        """Which of the flags, each with its sentence, are about the text's own terms."""
        if not flags:
            self._recount(sentences, set())
            return set()
        own = {n: pair for n, pair in enumerate(flags) if pair[1].rule in DOUBTFUL}
        flagged = Counter(flag.reason.written for _, flag in own.values())
        doubtful = [
            (n, flag, *both)
            for n, (sentence, flag) in own.items()
            if flag.confidence < DOUBTFUL[flag.rule][1]
            for both in _spellings(sentence, flag)
        ]
        self._recount(sentences, {term for item in doubtful for term in item[2:]})
        return {
            n
            for n, flag, written, meant in doubtful
            if (uses := self._counts[written]) >= USES * (self._counts[meant] + 1)
            and (
                flag.confidence < DOUBTFUL[flag.rule][0] or uses > 2 * flagged[flag.reason.written]
            )
        }
