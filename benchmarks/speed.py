"""Time zici through the API, the command and the server, beside a BERT baseline. Needs Linux."""

import argparse
import asyncio
import compileall
import json
import lzma
import os
import re
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from interfaces import scratch, seconds, time_check, time_interfaces
from session import Session
from zici import Checker
from zici.chinese.script import HAN
from zici.inference.encoders.download import configure_client
from zici.prose import mask
from zici.prose.sentences import sentences

SAMPLE, EDITS = 300, 100
SMALL, MEDIUM, LARGE = 5_000, 100_000, 200_000  # bytes
GROWN, ONE_FILE = 20_000, 200_000  # characters
SOAK_EDITS = 100_000


class Baseline(NamedTuple):
    start: float
    sentence: float
    rate: float

    def beside(self, rate: float) -> str:
        return f"{rate:,.0f} characters/s ({rate / self.rate:.1f}×)"


def paragraphs(path: Path) -> list[str]:
    """Without those that open a block of Markdown, which would hide the rest of a document."""
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    return [text for text in texts if mask(f"{text}\n\n字", "markdown").endswith("字")]


class Texts(dict[str, list[str]]):
    """Edited paragraphs, by language."""

    def __init__(self, data: Path, split: str) -> None:
        self["Chinese"] = paragraphs(data / f"zh/{split}/clean.jsonl.xz")
        self["English"] = paragraphs(data / f"en/{split}/clean.jsonl.xz")
        #: These fill up the one large file.
        self.more_chinese = paragraphs(data / f"zh/{split}/cctc.jsonl.xz")


def spread(texts: list[str]) -> list[str]:
    found = [sentence for text in texts for _, sentence in sentences(text)]
    return found[:: len(found) // SAMPLE][:SAMPLE]


def document(texts: list[str], size: int) -> str:
    return "\n\n".join(texts).encode()[:size].decode(errors="ignore")


def p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def time_baseline(sample: list[str]) -> Baseline:
    configure_client()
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


def show(row: str, figure: str) -> None:
    print(f"  {row}: {figure}", flush=True)


def api(models: str, texts: Texts, baseline: Baseline) -> None:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    for language, own in texts.items():
        typed, checker = spread(own[1::2]), Checker(models=models)
        checker.check("我很高心。The strong rain fell.")
        rate = sum(map(len, typed)) / seconds(partial(list, map(checker.check, typed)))
        show(f"API on one core, {language}", baseline.beside(rate))
    os.sched_setaffinity(0, cores)


def command(models: str, texts: Texts, baseline: Baseline) -> None:
    text = "\n\n".join(dict.fromkeys(texts["Chinese"] + texts.more_chinese))[:ONE_FILE]
    with scratch() as folder:
        (folder / "one.md").write_text(text, encoding="utf-8")
        fresh, again = (time_check(folder, "--models", models, "one.md") for _ in range(2))
    rate = baseline.beside(len(text) / fresh)
    show(f"the command on one file of {len(text):,} characters", f"{fresh:.1f} s, {rate}")
    show("the same run again", f"{again:.2f} s ({fresh / again:.1f} times faster)")


async def time_server(
    models: str, text: str, edits: list[str], then: str
) -> tuple[float, float, float, float]:
    """Seconds to the first diagnostics, and p95 seconds for an edit.

    Peak megabytes follow: after the edits, and after typing the text `then` as well.
    """
    session = Session()
    start = await session.open(models, text)
    await session.settle()
    latency = p95([await session.type_in(sentence) for sentence in edits])
    alone = session.peak_megabytes()
    await session.type_in(then)
    await session.settle()
    both = session.peak_megabytes()
    await session.end()
    return start, latency, alone, both


def server(models: str, texts: Texts, baseline: Baseline) -> None:
    # Two Latin words in a row would load the English models.
    chinese = [text for text in texts["Chinese"] if not re.search(r"[A-Za-z]\s+[A-Za-z]", text)]
    english = " ".join(spread(texts["English"])[:20])
    for language, own, sizes in (
        ("Chinese", chinese, (SMALL, LARGE)),
        ("English", texts["English"], (SMALL,)),
    ):
        # The documents come from one half of the text, and the sentences typed from the other.
        edits, latencies = spread(own[1::2])[:: SAMPLE // EDITS], []
        for size in sizes:
            timing = time_server(models, document(own[::2], size), edits, english)
            start, latency, alone, both = asyncio.run(timing)
            latencies.append(latency)
            where = f"{language}, {size // 1000} KB"
            share = latency / baseline.sentence
            show(f"edit to diagnostics, p95, {where}", f"{latency * 1000:.1f} ms ({share:.2f}×)")
            show(
                f"start to first diagnostic, {where}",
                f"{start:.2f} s ({start / baseline.start:.2f}×)",
            )
            if size == LARGE:
                show("an edit in 200 KB, over one in 5 KB", f"{latency / latencies[0]:.2f}")
                show("peak memory, Chinese alone; both languages", f"{alone:.0f}; {both:.0f} MB")


def interfaces(models: str, texts: Texts, baseline: Baseline) -> None:
    for size in (SMALL, MEDIUM):
        chinese, english = (document(texts[name], size) for name in ("Chinese", "English"))
        for name, taken in time_interfaces(models, chinese, english):
            show(f"{name}, {size // 1000} KB", f"{taken:.1f} s")


def soak(models: str, texts: Texts, baseline: Baseline) -> None:
    """The test that CI runs in its short form. It uses the bundled models."""
    test = [sys.executable, "-m", "pytest", "-q", "tests/test_load.py", "-k", "many_edits"]
    environment = os.environ | {"ZICI_SOAK_EDITS": str(SOAK_EDITS)}
    run = partial(subprocess.run, test, cwd=Path(__file__).parents[1], env=environment, check=True)
    show(f"{SOAK_EDITS:,} edits", f"{seconds(run):.0f} s")


def growth(models: str, texts: Texts, baseline: Baseline) -> None:
    """The time for ten times the text, as paragraphs and as one line with no punctuation."""
    for name, text in (
        ("paragraphs", "\n\n".join(texts["Chinese"])),
        ("one line", "".join(HAN.findall("".join(texts["Chinese"])))),
    ):
        # The tenth is spread over the whole, so that the two are alike.
        tenth = "".join(text[at : at + 400] for at in range(0, GROWN, 4000))
        small, large = (
            seconds(partial(Checker(models=models).check, t)) for t in (tenth, text[:GROWN])
        )
        show(f"ten times the text, {name}", f"{large / small:.1f} times as long")


PARTS = {part.__name__: part for part in (api, command, server, interfaces, growth, soak)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", nargs="+", default=["bundled", "full"])
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=["api", "command", "server"])
    arguments = parser.parse_args()
    texts = Texts(arguments.data, arguments.split)
    # An installed copy has its bytecode. A checkout may have none, and would compile at each start.
    for folder in ("checker", "server"):
        compileall.compile_dir(Path(__file__).parents[1] / folder, quiet=1)
    baseline = time_baseline(spread(texts["Chinese"][1::2]))
    print(
        f"baseline: {baseline.rate:,.0f} characters/s; "
        f"{baseline.sentence * 1000:.0f} ms a sentence; "
        f"first result {baseline.start:.2f} s. Figures in brackets are multiples of these."
    )
    for models in arguments.models:
        print(models)
        for part in arguments.parts:
            PARTS[part](models, texts, baseline)


if __name__ == "__main__":
    main()
