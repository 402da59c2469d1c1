"""Measure how well zici finds adjacent adjective-noun pairs in the English Web Treebank."""

import argparse
import lzma
from itertools import pairwise
from pathlib import Path

from accuracy import f_measure
from zici.english.pairs import Sentence
from zici.english.tagger import Tagger
from zici.inference.models import model_files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    arguments = parser.parse_args()
    path, tagger = arguments.data / f"en/ud/ewt.{arguments.split}.conllu.xz", Tagger(model_files())
    found: set[tuple[int, int]] = set()
    wanted: dict[str, set[tuple[int, int]]] = {"ADJ": set(), "participle": set()}
    blocks = lzma.decompress(path.read_bytes()).decode().strip().split("\n\n")
    for n, block in enumerate(blocks):
        lines = block.split("\n")
        text = next(line for line in lines if line.startswith("# text = ")).partition("= ")[2]
        tokens, at = [], 0
        for fields in (line.split("\t") for line in lines if line.partition("\t")[0].isdigit()):
            start = text.find(fields[1], at)
            tokens.append(
                (start, "participle" if (fields[3], fields[7]) == ("VERB", "amod") else fields[3])
            )
            at = start + len(fields[1]) if start >= 0 else at
        for (_, tag), (start, following) in pairwise(tokens):
            if tag in wanted and following == "NOUN":
                wanted[tag].add((n, start))
        sentence = Sentence(text, tagger)
        adjacent = (pair for pair in sentence.all_pairs() if pair.noun == pair.adjective + 1)
        found |= {(n, sentence.spans[pair.noun][0]) for pair in adjacent}
    for name, gold in (
        ("adjectives", wanted["ADJ"]),
        ("with participles", set.union(*wanted.values())),
    ):
        figures = f_measure(len(found & gold) / len(found), len(found & gold) / len(gold), 1)
        print(f"{name}:", ", ".join(f"{key} {value:.3f}" for key, value in figures.items()))


if __name__ == "__main__":
    main()
