"""Rebuild the model files that are stale. docs/training.md describes the steps."""

# ruff: noqa: E402

import argparse
import os
import shutil
import sys
from pathlib import Path

# Batches come in hundreds of shapes, and torch compiles a kernel for each. It reads this on import.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")

from zici.inference.encoders.download import configure_client

configure_client()  # before transformers imports the hub's client

import torch

from training.bilstm.network import Size
from training.context import Context
from training.data import DATA_MANIFEST, Data
from training.runner import build, plan
from training.steps import STEPS
from zici import ZiciError
from zici.inference.archives import model_folder


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the data folder")
    add("--manifest", type=Path, default=DATA_MANIFEST, help="what the data folder holds")
    add("--work", type=Path, default=Path(__file__).with_name("work"))
    names = [step.name for step in STEPS]
    add("--only", nargs="+", choices=names, metavar="NAME", help="rebuild just these, stale or not")
    add("--plan", action="store_true", help="say what is stale and why, and build nothing")
    add("--seed", type=int, default=0)
    add("--threads", type=int, default=1)
    add("--wordnet", type=Path, help="such as /usr/share/wordnet")
    add("--encoders", type=Path, help="a folder to use in place of the hub")
    add("--without", nargs="+", default=(), metavar="SET", help="sets of slips to leave out")
    networks = parser.add_argument_group("the networks and adapters").add_argument
    networks("--minutes", type=float, default=120, help="for each, counting earlier runs")
    networks("--rate", type=float, default=0.5, help="a factor on the learning rates")
    networks("--bfloat16", action="store_true", help="for a GPU, AVX-512 BF16 or AMX")
    networks("--workers", type=int, default=0, help="processes that make batches, for a GPU")
    networks("--batch-scale", type=int, default=1, help="a factor on the size of a batch")
    networks("--fresh", action="store_true", help="start from random weights")
    networks("--width", type=int, default=Size.width, help="of a fresh Bi-LSTM")
    networks("--layers", type=int, default=Size.layers, help="of a fresh Bi-LSTM")
    networks("--edited", type=float, help="for a tagger, edited sentences for each of a learner's")
    networks("--teacher", type=float, metavar="MINUTES", help="for BERT to tag what a tagger reads")
    return parser


def main() -> None:
    options = _parser().parse_args()
    torch.set_num_threads(options.threads)
    context = Context(Data(options.data, options.manifest, options.wordnet), options)
    if not context.folder.exists():
        ignored = shutil.ignore_patterns("*.py*", "*.md", "_*")
        shutil.copytree(model_folder(), context.folder, ignore=ignored)
    if options.plan:
        for name, reason in plan(STEPS, context).items():
            print(f"{name}: {reason}")
        return
    for step in STEPS:
        if step.name in (options.only or plan(STEPS, context)):
            print(f"Building {step.name}", file=sys.stderr)
            build(step, context)
    print(f"The models are in {context.folder}. Set ZICI_MODEL_DIR to that folder to use them.")


if __name__ == "__main__":
    try:
        main()
    except (ZiciError, FileNotFoundError) as error:
        sys.exit(f"train.py: {error}")
