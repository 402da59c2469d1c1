"""Measure the `thorough` profile on the classroom errors of classroom.txt."""

import argparse
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from accuracy import with_fix
from zici import Checker, Finding

HALVES = ("design", "report")


class Example(NamedTuple):
    point: str
    wrong: str
    #: Every accepted correction. The first is the twin.
    right: list[str]


class Result(NamedTuple):
    example: Example
    on_wrong: list[Finding]
    on_twin: list[Finding]

    @property
    def mended(self) -> bool:
        """Whether one finding's first fix gives an accepted sentence."""
        return any(
            with_fix(self.example.wrong, finding, first) in self.example.right
            for finding in self.on_wrong
            for first in finding.replacements[:1]
        )


def examples() -> Iterator[Example]:
    point = ""
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            point = line.removeprefix("## ")
        elif not line.startswith("#"):
            before, choices, after = re.split("[{}]", line)
            wrong, *right = (before + choice + after for choice in choices.split("|"))
            yield Example(point, wrong, right)


def figures(results: list[Result]) -> str:
    counts = {
        "right first fix": sum(result.mended for result in results),
        "twins flagged": sum(bool(result.on_twin) for result in results),
    }
    total = len(results)
    return ", ".join(f"{name} {n / total:.0%} ({n}/{total})" for name, n in counts.items())


def described(found: list[Finding]) -> str:
    fixes = (f"{finding.text}→{'/'.join(finding.replacements)}" for finding in found)
    return "; ".join(fixes) or "no findings"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="design")
    parser.add_argument("--models", choices=("bundled", "full"), default="bundled")
    parser.add_argument("--show", action="store_true", help="list the misses and flagged twins")
    arguments = parser.parse_args()
    if arguments.show and arguments.half != "design":
        parser.error("--show is for the design half only")
    checker = Checker(profile="thorough", models=arguments.models)
    results = [
        Result(example, checker.check(example.wrong), checker.check(example.right[0]))
        for example in list(examples())[HALVES.index(arguments.half) :: 2]
    ]
    print(f"all: {figures(results)}")
    for point, group in groupby(results, lambda result: result.example.point):
        of_point = list(group)
        print(f"{point}: {figures(of_point)}")
        for result in of_point if arguments.show else ():
            wrong, twin = result.example.wrong, result.example.right[0]
            if not result.mended:
                print(f"  missed: {wrong} → {twin} ({described(result.on_wrong)})")
            if result.on_twin:
                print(f"  twin flagged: {twin} ({described(result.on_twin)})")


if __name__ == "__main__":
    main()
