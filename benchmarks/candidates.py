"""Measure how many wrong Chinese characters still have their fix after each step."""

import argparse
from collections import Counter
from pathlib import Path

from accuracy import Row, chinese, sets
from zici.chinese.candidates import Reading
from zici.chinese.script import simplified
from zici.engine import languages
from zici.inference.archives import model_folder
from zici.prose.sentences import sentences


def recall(rows: list[Row]) -> dict[str, float]:
    strategy = languages.chinese(model_folder()).spelling.strategy
    investigator = strategy.investigator
    kept: Counter[str] = Counter()
    total = 0
    for row in rows:
        target = simplified(row["target"])
        for start, text in sentences(simplified(row["text"])):
            wrong = {(at, target[start + at]) for at in range(len(text))} - set(enumerate(text))
            if not wrong:
                continue
            total += len(wrong)
            reading = Reading.of(text, investigator.model)
            steps = {
                "proposed": investigator.propose(reading),
                "rescored": strategy.weigh(reading)[0],
            }
            for step, candidates in steps.items():
                offered = {
                    (reading.offsets[at], new)
                    for candidate in candidates
                    for at, new in enumerate(investigator.intended(candidate), candidate.at)
                }
                kept[step] += len(wrong & offered)
    return {step: count / total for step, count in kept.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    arguments = parser.parse_args()
    for name, measure, rows in sets(arguments.data, arguments.split):
        if measure is chinese:
            print(
                f"{name}:", ", ".join(f"{step} {value:.3f}" for step, value in recall(rows).items())
            )


if __name__ == "__main__":
    main()
