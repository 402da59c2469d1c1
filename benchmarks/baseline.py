"""The baseline for speed: bert-base-chinese under transformers, one pass per line of input.

It prints the seconds that each pass took, as soon as it ends.
"""

import sys
import time

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

NAME = "google-bert/bert-base-chinese"


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(NAME)
    model = AutoModelForMaskedLM.from_pretrained(NAME).eval()
    with torch.inference_mode():
        for line in sys.stdin.buffer:
            began = time.perf_counter()
            model(**tokenizer(line.decode(), return_tensors="pt"))
            print(time.perf_counter() - began, flush=True)


if __name__ == "__main__":
    main()
