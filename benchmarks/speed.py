"""Time zici through the API, the command and the server, beside a BERT baseline. Needs Linux."""

import argparse
import asyncio
import json
import lzma
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from session import ZICI, Session
from zici import Checker
from zici.chinese.script import HAN
from zici.prose.sentences import sentences

SAMPLE, EDITS = 300, 100
SMALL, LARGE = 5_000, 200_000  # bytes
GROWN = 20_000  # characters


class Baseline(NamedTuple):
    start: float
    sentence: float
    rate: float


def paragraphs(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        return [json.loads(line)["text"] for line in lines]


def spread(texts: list[str]) -> list[str]:
    found = [sentence for text in texts for _, sentence in sentences(text)]
    return found[:: len(found) // SAMPLE][:SAMPLE]


def document(texts: list[str], size: int) -> str:
    return "\n\n".join(texts).encode()[:size].decode(errors="ignore")


def seconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def time_baseline(sample: list[str]) -> Baseline:
    command = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
    subprocess.run(
        command, input=b"", capture_output=True, check=True
    )  # download, and warm the disk
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    began, pipe = time.perf_counter(), subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=offline
    ) as child:
        assert child.stdin and child.stdout
        child.stdin.write("我今天很高心。\n".encode())
        child.stdin.flush()
        child.stdout.readline()
        start = time.perf_counter() - began
        passes = list(map(float, child.communicate("\n".join(sample).encode())[0].split()))
    return Baseline(start, statistics.mean(passes), sum(map(len, sample)) / sum(passes))


async def time_server(models: str, text: str, edits: list[str]) -> tuple[float, float, float]:
    """Seconds to the first diagnostics, p95 seconds for an edit, and peak megabytes."""
    session = Session()
    start = await session.open(models, text)
    await session.settle()
    latency = p95([await session.type_in(sentence) for sentence in edits])
    peak = session.peak_megabytes()
    await session.end()
    return start, latency, peak


def report(name: str, models: str, texts: list[str], baseline: Baseline) -> None:
    # The documents come from one half of the text, and the sentences typed from the other.
    typed, saved = spread(texts[1::2]), texts[::2]
    checker = Checker(models=models)
    checker.check("我很高心。The strong rain fell.")
    rate = sum(map(len, typed)) / seconds(lambda: [checker.check(s) for s in typed])
    print(f"\n{name}, {models}\n  API: {rate:,.0f} characters/s ({rate / baseline.rate:.1f}×)")
    latencies = []
    for size in (SMALL, LARGE):
        text = document(saved, size)
        command = [*ZICI, "check", "--models", models, "--syntax", "markdown", "-"]
        began = time.perf_counter()
        subprocess.run(command, input=text.encode(), capture_output=True, check=False)
        print(
            f"  {len(text.encode()) / 1000:.0f} KB: command {time.perf_counter() - began:.1f} s",
            end="; ",
        )
        edits = typed[:: SAMPLE // EDITS]
        start, latency, peak = asyncio.run(time_server(models, text, edits))
        latencies.append(latency)
        print(
            f"first diagnostics {start:.2f} s ({start / baseline.start:.2f}×); "
            f"edit p95 {latency * 1000:.1f} ms ({latency / baseline.sentence:.2f}×); "
            f"peak {peak:.0f} MB"
        )
    print(f"  edit in the large file over the small: {latencies[1] / latencies[0]:.2f}", flush=True)


def growth(models: str, texts: list[str]) -> None:
    """The time for ten times the text, as paragraphs and as one line with no punctuation."""
    for name, text in (
        ("paragraphs", "\n\n".join(texts)),
        ("one line", "".join(HAN.findall("".join(texts)))),
    ):
        # The tenth is spread over the whole, so that the two are alike.
        tenth = "".join(text[at : at + 400] for at in range(0, GROWN, 4000))
        small, large = (
            seconds(partial(Checker(models=models).check, t)) for t in (tenth, text[:GROWN])
        )
        print(
            f"ten times the text, {models}, {name}: {large / small:.1f} times as long", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", nargs="+", default=["bundled", "full"])
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    arguments = parser.parse_args()
    chinese, english = (
        paragraphs(arguments.data / f"{language}/{arguments.split}/clean.jsonl.xz")
        for language in ("zh", "en")
    )
    mixed = [f"{zh}{en}" for zh, en in zip(chinese, english, strict=False)]
    baseline = time_baseline(spread(chinese[1::2]))
    print(
        f"baseline: {baseline.rate:,.0f} characters/s; "
        f"{baseline.sentence * 1000:.0f} ms a sentence; "
        f"first result {baseline.start:.2f} s. Figures in brackets are multiples of these."
    )
    for models in arguments.models:
        for name, texts in (("Chinese", chinese), ("English", english), ("mixed", mixed)):
            report(name, models, texts, baseline)
        growth(models, chinese)


if __name__ == "__main__":
    main()
