"""How often a right fix is offered for a learner's error, on training rows that were held back."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from zici import Checker
from zici.engine import languages
from zici.grammar.checker import MOST_FIXES, NAMES
from zici.grammar.spans import Kind
from zici.inference.archives import model_folder

sys.path.append(str(Path(__file__).parents[1] / "models"))

from training.grammar.essays import Essays
from training.grammar.fit_fixes import UNREAD, known_fixes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", choices=("bundled", "full"), default="bundled")
    arguments = parser.parse_args()
    checker = Checker(profile="thorough", models=arguments.models)
    finder = languages.chinese(model_folder()).grammar.finder
    hits: dict[tuple[str, Kind], list[tuple[bool, bool]]] = defaultdict(list)

    def count(name: str, kind: Kind, offered: list[str], right: tuple[str, ...]) -> None:
        first, any_of_three = (not set(right).isdisjoint(offered[:n]) for n in (1, MOST_FIXES))
        hits[name, kind].append((first, any_of_three))

    for whole in Essays(arguments.data).held_back:
        usable = (
            e for e in whole.errors if e.fixes and (whole.source == UNREAD or e.kind == Kind.W)
        )
        if not (sentence := whole._replace(errors=tuple(usable))).errors:
            continue
        reading = finder.read(sentence.text)
        for span, right in known_fixes(sentence, reading):
            count("span given", span.kind, [fix.text for fix in finder.fixes(reading, span)], right)
        found = {(f.code, f.start, f.end): f for f in checker.check(sentence.text)}
        for kind, start, end, right in sentence.errors:
            if finding := found.get((NAMES[kind][0], start, end)):
                count("span found", kind, list(finding.replacements), right)
    for (name, kind), rows in sorted(hits.items()):
        first, three = np.mean(rows, axis=0)
        print(f"{name}, {kind.name}: {len(rows)} errors, first {first:.2f}, of three {three:.2f}")


if __name__ == "__main__":
    main()
