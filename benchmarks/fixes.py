"""How often a right fix is offered for a learner's error, on training rows that were held back."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from zici import Checker
from zici.chinese.grammar.check import RULES
from zici.chinese.grammar.fixes import FixRanker
from zici.chinese.grammar.spans import Kind
from zici.chinese.models import ChineseModels
from zici.inference.models import model_files
from zici.pipeline.stages import MOST_FIXES

sys.path.append(str(Path(__file__).parents[1] / "models"))

from training.data import Data
from training.grammar.essays import Essays
from training.grammar.fit_fixes import known_fixes, unread


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", choices=("bundled", "full"), default="bundled")
    arguments = parser.parse_args()
    checker = Checker(profile="thorough", models=arguments.models)
    models, rank_fixes = model_files().shared(ChineseModels), model_files().shared(FixRanker)
    encoder = checker.models.encoder("chinese")
    hits: dict[tuple[str, Kind], list[tuple[bool, bool]]] = defaultdict(list)

    def count(name: str, kind: Kind, offered: list[str], right: tuple[str, ...]) -> None:
        first, any_of_three = (not set(right).isdisjoint(offered[:n]) for n in (1, MOST_FIXES))
        hits[name, kind].append((first, any_of_three))

    for sentence in map(unread, Essays(Data(arguments.data)).held_back):
        if not any(error.fixes for error in sentence.errors):
            continue
        analysis = models.analyse(sentence.text)
        for span, right in known_fixes(sentence, analysis):
            offered = [fix.candidate for fix in rank_fixes(analysis, span, encoder).scored]
            count("span given", span.kind, offered, right)
        found = {(f.rule, f.start, f.end): f for f in checker.check(sentence.text)}
        for kind, start, end, right in sentence.errors:
            if right and (finding := found.get((RULES[kind][0], start, end))):
                count("span found", kind, list(finding.replacements), right)
    for (name, kind), rows in sorted(hits.items()):
        first, three = np.mean(rows, axis=0)
        print(f"{name}, {kind.name}: {len(rows)} errors, first {first:.2f}, of three {three:.2f}")


if __name__ == "__main__":
    main()
