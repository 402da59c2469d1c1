"""Measure accuracy on the labelled sets of a data folder. docs/accuracy.md defines the figures."""

import argparse
import json
import lzma
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from zici import Checker, Finding
from zici.english.check import RULES as ENGLISH_CODES
from zici.papers import cged as shared_task

Row = dict[str, Any]
Results = list[tuple[Row, list[Finding]]]
Figures = dict[str, float]

#: For 95% intervals, the sentences are drawn again this often.
RESAMPLES = 1000
_CHOICE = re.compile(r"\{(.*?)\|(.*?)\}")


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def f_measure(precision: float, recall: float, beta: float) -> Figures:
    value = share((1 + beta**2) * precision * recall, beta**2 * precision + recall)
    return {f"F{beta:g}": value, "precision": precision, "recall": recall}


def touches(finding: Finding, start: int, end: int) -> bool:
    return finding.start < end and start < finding.end


def with_fix(text: str, finding: Finding, replacement: str) -> str:
    return text[: finding.start] + replacement + text[finding.end :]


def chinese(results: Results) -> Figures:
    mended = flagged = on_error = offered = first = total = 0
    confidence = 0.0
    for row, found in results:
        text, found = row["text"], [f for f in found if f.code == "zh-selection"]
        for f in reversed(found):
            text = with_fix(text, f, f.replacements[0] if f.replacements else "?" * len(f.text))
            on_error += any(touches(f, error["start"], error["end"]) for error in row["errors"])
            offered += row["target"][f.start : f.end] in f.replacements
            first += row["target"][f.start : f.end] in f.replacements[:1]
            confidence += f.confidence
        total += len(found)
        flagged += bool(found)
        mended += bool(found) and text == row["target"] != row["text"]
    wrong = sum(row["text"] != row["target"] for row, _ in results)
    return f_measure(share(mended, flagged), share(mended, wrong), 1) | {
        "flags on an error": share(on_error, total),
        "of those, fix offered": share(offered, on_error),
        "first fix right": share(first, total),
        "mean confidence": share(confidence, total),
    }


def _mended(row: Row, finding: Finding) -> set[int]:
    """The numbers of the errors that the first fix mends, if it changes nothing else."""
    text, errors = row["text"], row["errors"]
    near = [n for n, e in enumerate(errors) if touches(finding, e["start"] - 4, e["end"] + 4)]
    for chosen in (group for size in (1, 2, 3) for group in combinations(near, size)):
        wanted = {text}
        for error in sorted((errors[n] for n in chosen), key=lambda error: -error["start"]):
            wanted = {
                t[: error["start"]] + f + t[error["end"] :] for t in wanted for f in error["fixes"]
            }
        if any(with_fix(text, finding, first) in wanted for first in finding.replacements[:1]):
            return set(chosen)
    return set()


def _edits(results: Results, codes: Collection[str], beta: float) -> Figures:
    """Precision is over findings, and recall over errors. Those of kind `other` need no finding."""
    errors, caught, right, flags = (Counter[str]() for _ in range(4))
    for row, found in results:
        kinds, done = [error.get("kind", error["type"]) for error in row["errors"]], set[int]()
        for finding in (f for f in found if f.code in codes):
            mended = _mended(row, finding) - done
            right[finding.code] += bool(mended)
            flags[finding.code] += 1
            done |= mended
        errors.update(kinds)
        caught.update(kinds[n] for n in done)
    del errors["other"], caught["other"]
    precision, recall = share(right.total(), flags.total()), share(caught.total(), errors.total())
    return (
        f_measure(precision, recall, beta)
        | {f"precision of {code}": right[code] / flags[code] for code in sorted(flags)}
        | {f"recall of {kind}": caught[kind] / errors[kind] for kind in sorted(errors)}
    )


def typos(results: Results) -> Figures:
    return _edits(results, shared_task.TYPES, 1)


def word_choices(results: Results) -> Figures:
    return _edits(results, ENGLISH_CODES, 0.5)


def shared(results: Results) -> Figures:
    """The measures of the CGED shared task."""
    given = {str(n): shared_task.errors_of(found) for n, (_, found) in enumerate(results)}
    gold = {
        str(n): {
            shared_task.Error(e["type"], e["start"] + 1, max(e["end"], e["start"] + 1))
            for e in row["errors"]
        }
        for n, (row, _) in enumerate(results)
    }
    return {"false positive rate": shared_task.false_positive_rate(given, gold)} | {
        f"{level} {name}": value
        for level in shared_task.LEVELS
        for name, value in shared_task.scores(given, gold, level)._asdict().items()
    }


def _tally(row: Row, found: list[Finding]) -> tuple[int, int, int, int]:
    """Right findings, false ones, errors caught, and errors."""

    def on(finding: Finding, pairs: list[Row]) -> list[Row]:
        return [p for p in pairs if touches(finding, *p["adj"]) or touches(finding, *p["noun"])]

    found = [f for f in found if f.code == "en-adjective-noun"]
    wrong = [pair for pair in row["pairs"] if pair["label"] != "ok"]
    errors, caught = len(wrong), sum(any(on(f, [pair]) for f in found) for pair in wrong)
    right = false = 0
    for finding in found:
        if hits := on(finding, wrong):
            wrong.remove(hits[0])
        right += bool(hits)
        false += not hits and not on(finding, row["skipped"])
    return right, false, caught, errors


def english(results: Results) -> Figures:
    def measure(tallies: np.ndarray) -> Figures:
        right, false, caught, errors = tallies.sum(axis=0)
        figures = f_measure(share(right, right + false), share(caught, errors), 0.5)
        return figures | {"flags": right + false}

    tallies, chance = np.array([_tally(*result) for result in results]), np.random.default_rng(0)
    samples = [measure(chance.choice(tallies, len(tallies))) for _ in range(RESAMPLES)]
    return measure(tallies) | {
        f"{key} {end}": float(np.quantile([sample[key] for sample in samples], level))
        for key in ("F0.5", "precision")
        for end, level in (("from", 0.025), ("to", 0.975))
    }


def clean(results: Results) -> Figures:
    unit = re.compile("[\u3400-\u9fff]" if "errors" in results[0][0] else r"\S+")
    size = sum(len(unit.findall(row["text"])) for row, _ in results)
    return {"alarms per 1,000": 1000 * sum(len(found) for _, found in results) / size}


def collocations(results: Results) -> Figures:
    caught = [
        any(with_fix(row["text"], f, r) == row["twin"] for f in found for r in f.replacements)
        for row, found in results
        if "twin" in row
    ]
    twins = [bool(found) for row, found in results if "twin" not in row]
    return {"caught": sum(caught) / len(caught), "twins flagged": sum(twins) / len(twins)}


def above(results: Results, least: float) -> Results:
    return [(row, [f for f in found if f.confidence >= least]) for row, found in results]


def sets(data: Path, split: str) -> Iterator[tuple[str, Any, list[Row]]]:
    """Each set's name, measure and rows."""
    for path in sorted(data.glob(f"*/{split}/*.jsonl.xz")):
        language, name = path.parent.parent.name, path.name.partition(".")[0]
        special = {"cged": shared, "cctc": typos, "commits": typos, "clean": clean}
        special["words-wi"] = word_choices
        usual = chinese if language == "zh" else english
        with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
            rows = [json.loads(line) for line in lines]
        yield f"{language}/{name}", special.get(re.split(r"\d", name)[0], usual), rows
    text = Path(__file__).with_name("collocations.txt").read_text(encoding="utf-8")
    half = [line for line in text.splitlines() if not line.startswith("#")][split == "test" :: 2]
    rows = [{"text": _CHOICE.sub(r"\1", line), "twin": _CHOICE.sub(r"\2", line)} for line in half]
    yield "en/collocations", collocations, rows + [{"text": row["twin"]} for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--profile", default="default")
    parser.add_argument("--models", choices=("bundled", "full"), default="bundled")
    parser.add_argument("--sensitivity", type=float, default=0.5)
    parser.add_argument("--only", default="", help="a pattern for the names of sets, such as zh/")
    parser.add_argument(
        "--confidence",
        type=float,
        nargs="+",
        default=[0.0],
        help="also drop findings below each of these; use it with --sensitivity 1",
    )
    arguments = parser.parse_args()
    checker = Checker(
        profile=arguments.profile, models=arguments.models, sensitivity=arguments.sensitivity
    )
    for name, measure, rows in sets(arguments.data, arguments.split):
        if re.search(arguments.only, name):
            results = [(row, checker.check(row["text"])) for row in rows]
            for least in arguments.confidence:
                found = measure(above(results, least))
                figures = ", ".join(f"{key} {round(value, 3):g}" for key, value in found.items())
                print(f"{name}{f' at {least}' * bool(least)}: {figures}", flush=True)


if __name__ == "__main__":
    main()
