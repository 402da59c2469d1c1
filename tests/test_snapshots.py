"""The findings on a few pages, so that any drift shows. The pages were written for this test.

After a change that is meant to move them, run with UPDATE_SNAPSHOTS=1 and read the diff.
"""

import os
from pathlib import Path

import pytest

from zici import Checker

PAGES = Path(__file__).with_name("pages")
#: int8 sums differ a little from one processor to another, and trees can magnify that.
ROUNDING = 0.2


def findings(models, profile, sensitivity):
    checker = Checker(models=models, profile=profile, sensitivity=sensitivity)
    return {
        f"{page.name}:{f.start} {f.rule} {f.text} → {''.join(f.replacements[:1])}": f.confidence
        for page in sorted(PAGES.glob("*.md"))
        for f in checker.check(page.read_text(encoding="utf-8"), "markdown")
    }


@pytest.mark.parametrize("profile", ["default", "thorough"])
@pytest.mark.parametrize("models", ["bundled", "full"])
def test_the_findings_are_those_of_the_snapshot(request, models, profile):
    if models == "full":
        request.getfixturevalue("full")
    path, found = PAGES / f"{models}-{profile}.tsv", findings(models, profile, 0.5)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        lines = [f"{finding}\t{confidence:.2f}\n" for finding, confidence in found.items()]
        path.write_text("".join(lines), encoding="utf-8", newline="\n")
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    expected = {finding: float(confidence) for finding, confidence in rows}
    # Only a finding that is close to its threshold may come or go.
    assert findings(models, profile, 0.35).keys() <= expected.keys()
    assert expected.keys() <= findings(models, profile, 0.65).keys() | found.keys()
    moved = [abs(found[finding] - expected[finding]) for finding in found.keys() & expected.keys()]
    assert max(moved) < ROUNDING and sum(moved) / len(moved) < 0.03
