"""Time zici through the API, the command and the server, beside one BERT pass per sentence."""

import argparse
import asyncio
import json
import lzma
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from zici import Checker
from zici.checker import load_models
from zici.prose.sentences import sentences
from zici_server.scheduler import DEBOUNCE_SECONDS

ZICI = [sys.executable, "-m", "zici"]
BASELINE = "google-bert/bert-base-chinese"
SAMPLE, EDITS = 300, 60


def texts(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        return [json.loads(line)["text"] for line in lines]


def spread(paragraphs: list[str]) -> list[str]:
    found = [sentence for paragraph in paragraphs for _, sentence in sentences(paragraph)]
    return found[:: len(found) // SAMPLE][:SAMPLE]


def timed(job: Callable[[str], object], inputs: list[str]) -> list[float]:
    seconds = []
    for text in inputs:
        began = time.perf_counter()
        job(text)
        seconds.append(time.perf_counter() - began)
    return seconds


def show(name: str, seconds: list[float], inputs: list[str] | None = None) -> None:
    mean, high = statistics.mean(seconds), statistics.quantiles(seconds, n=20)[-1]
    rate = f", {sum(map(len, inputs)) / sum(seconds):,.0f} characters/s" if inputs else ""
    print(f"{name}: mean {mean * 1000:.1f} ms, p95 {high * 1000:.1f} ms{rate}", flush=True)


def bert() -> Callable[[str], object]:
    import torch
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(BASELINE)
    model = AutoModelForMaskedLM.from_pretrained(BASELINE).eval()
    torch.set_grad_enabled(False)
    return lambda text: model(**tokenizer(text, return_tensors="pt"))


async def edit_times(document: str, edits: list[str]) -> list[float]:
    """From typing a new sentence at the top to its diagnostics, less the debounce."""
    client, uri = LanguageClient("speed", "1"), "untitled:speed"
    versions: asyncio.Queue[int | None] = asyncio.Queue()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def published(params: types.PublishDiagnosticsParams) -> None:
        versions.put_nowait(params.version)

    await client.start_io(*ZICI, "serve")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    item = types.TextDocumentItem(uri, "markdown", 0, f"\n\n{document}")
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await asyncio.sleep(2 + len(document) / 5000)  # the first check may publish several times
    first_line, seconds = types.Range(types.Position(0, 0), types.Position(1, 0)), []
    for version, sentence in enumerate(edits, 1):
        change = types.TextDocumentContentChangePartial(first_line, f"{sentence}\n")
        target = types.VersionedTextDocumentIdentifier(version, uri)
        began = time.perf_counter()
        client.text_document_did_change(types.DidChangeTextDocumentParams(target, [change]))
        while await versions.get() != version:
            pass
        seconds.append(time.perf_counter() - began - DEBOUNCE_SECONDS)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()  # type: ignore[no-untyped-call]
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    chinese = texts(data / "zh/test/clean.jsonl.xz")
    samples = {
        "edited Chinese": spread(chinese),
        "Chinese with slips": spread(texts(data / "zh/test/cscd-ns.jsonl.xz")),
        "edited English": spread(texts(data / "en/test/clean.jsonl.xz")),
    }
    load_models()
    for name, sample in samples.items():
        show(f"API, one sentence of {name}", timed(Checker().check, sample), sample)
    for kilobytes in (5, 200):
        document = "\n\n".join(chinese).encode()[: kilobytes * 1000].decode(errors="ignore")
        seconds = asyncio.run(edit_times(document, samples["edited Chinese"][-EDITS:]))
        show(f"server, one edit in {kilobytes} KB", seconds)
        seconds = timed(
            lambda text: subprocess.run(
                [*ZICI, "check", "-"], input=text.encode(), capture_output=True
            ),
            [document] * 3,
        )
        print(f"command, {kilobytes} KB from start to exit: {statistics.median(seconds):.2f} s")
    baseline = bert()
    for name in ("edited Chinese", "Chinese with slips"):
        baseline(samples[name][0])
        show(f"BERT, one sentence of {name}", timed(baseline, samples[name]), samples[name])


if __name__ == "__main__":
    main()
