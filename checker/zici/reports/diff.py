"""A unified diff of fixes. They never add or remove a line, so aligning them needs no search."""

import re

CONTEXT = 3


def _shown(mark: str, lines: list[str]) -> list[str]:
    return [
        mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")
        for line in lines
    ]


def _runs(numbers: list[int], gap: int) -> list[range]:
    """The stretches of sorted numbers in which at most `gap` others lie between any two."""
    runs: list[range] = []
    for number in numbers:
        joins = runs and number - runs[-1].stop <= gap
        runs.append(range(runs.pop().start if joins else number, number + 1))
    return runs


def unified_diff(name: str, old: str, new: str) -> str:
    before, after = (re.findall(".*\n|.+", text) for text in (old, new))
    after += [""] * (len(before) - len(after))  # a last line with no end can be deleted whole
    name += "\t" * (" " in name)  # where patch takes the name to end
    changed = [n for n, pair in enumerate(zip(before, after, strict=True)) if pair[0] != pair[1]]
    pieces = [f"--- {name}\n+++ {name}\n"]
    for hunk in _runs(changed, 2 * CONTEXT):
        start, end = max(hunk.start - CONTEXT, 0), min(hunk.stop + CONTEXT, len(before))
        kept = sum(map(bool, after[start:end]))
        pieces.append(f"@@ -{start + 1},{end - start} +{start + bool(kept)},{kept} @@\n")
        for run in _runs([n for n in hunk if before[n] != after[n]], 0):
            pieces += _shown(" ", before[start : run.start])
            pieces += _shown("-", before[run.start : run.stop])
            pieces += _shown("+", [line for line in after[run.start : run.stop] if line])
            start = run.stop
        pieces += _shown(" ", before[start:end])
    return "".join(pieces)
