"""Train and measure the English systems of Herbelot and Kochmar (2016), as a Markdown table.

Accuracy is 5-fold, on a balanced sample of REALEC's training pairs. Precision and recall are at the
natural rate, on the given pairs of another set. It needs the `train` extra.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

sys.path.append(str(Path(__file__).parents[1] / "models"))

from training.data import Data, read_rows
from training.english.fit_machines import Item, balanced, fit_machine, labelled_pairs
from training.english.fit_tagger import treebank
from zici.english.pairs import Pair
from zici.english.tagger import ADJECTIVE, NOUN
from zici.inference.models import model_files
from zici.papers.english import features
from zici.papers.space import COMPOSITIONS, Space
from zici.settings.keys import CONTEXT_SIZES

FOLDS, SIZE = 5, 2
#: The slides train a classifier for each of this many adjectives.
OWN_CLASSIFIERS = 26
SHUFFLED_EXAMPLES = 2000

Verdicts = NDArray[np.bool_]
#: Fits on some items, and judges others.
System = Callable[[list[Item], list[Item]], Verdicts]
Describe = Callable[[Item], list[float]]


def truth(items: list[Item]) -> Verdicts:
    return np.array([item.wrong for item in items])


def svm(
    describe: Describe, train: list[Item], test: list[Item], adjective: bool = True
) -> Verdicts:
    if len(set(labels := truth(train))) == 1:
        return np.full(len(test), labels[0])
    machine = fit_machine(
        list(map(describe, train)), [i.adjective * adjective for i in train], labels
    )
    return np.array([machine.margin(describe(i), i.adjective * adjective) > 0 for i in test])


def crossed(system: System, items: list[Item]) -> Iterator[Verdicts]:
    """The verdicts on each fold, from the others."""
    for fold in range(FOLDS):
        start, end = (len(items) * n // FOLDS for n in (fold, fold + 1))
        yield system(items[:start] + items[end:], items[start:end])


def pipeline(first: System, describe: Describe, train: list[Item], test: list[Item]) -> Verdicts:
    """The first system's verdict is one more feature for coherence."""
    verdicts = [*np.concatenate(list(crossed(first, train))), *first(train, test)]
    said = dict(zip(map(id, train + test), verdicts, strict=True))
    return svm(lambda item: [*describe(item), said[id(item)]], train, test)


def best_by_adjective(options: list[Verdicts], test: list[Item]) -> Verdicts:
    """An oracle: it reads the answers to choose an option for each adjective."""
    table, adjectives = np.array(options), np.array([item.adjective for item in test])
    right, chosen = table == truth(test), table[0].copy()
    for own in (adjectives == adjective for adjective in set(adjectives)):
        chosen[own] = table[right[:, own].sum(axis=1).argmax(), own]
    return np.asarray(chosen)


def specialists(describe: Describe, train: list[Item], test: list[Item]) -> list[Verdicts]:
    """The verdicts of a classifier trained on each common adjective alone."""
    common = Counter(item.adjective for item in train).most_common(OWN_CLASSIFIERS)
    return [
        svm(describe, [i for i in train if i.adjective == own], test, False) for own, _ in common
    ]


def own_specialist(describe: Describe, train: list[Item], test: list[Item]) -> Verdicts:
    """A common adjective is judged by its own classifier, and the rest by the general one."""
    common = Counter(item.adjective for item in train).most_common(OWN_CLASSIFIERS)
    adjectives, verdicts = np.array([item.adjective for item in test]), svm(describe, train, test)
    for (own, _), found in zip(common, specialists(describe, train, test), strict=True):
        verdicts[adjectives == own] = found[adjectives == own]
    return verdicts


def shuffled(data: Path, space: Space, adjectives: set[int]) -> list[Item]:
    """Edited pairs as correct, and the same with their adjectives shuffled as wrong."""
    found = (
        Item(words, Pair(at, at + 1), space.rows[words[at]], False)
        for _, written, tags in treebank(Data(data).files("en.treebanks"))
        for words in [[word.lower() for word in written]]
        for at in range(len(words) - 1)
        if tags[at : at + 2] == [ADJECTIVE, NOUN]
        if space.rows.get(words[at]) in adjectives and words[at + 1] in space.rows
    )
    right = list(islice(found, SHUFFLED_EXAMPLES))
    wrong = []
    for item, other in zip(right, random.Random(0).sample(right, len(right)), strict=True):
        words = list(item.words)
        words[item.pair.adjective] = other.words[other.pair.adjective]
        wrong += [Item(words, item.pair, other.adjective, True)] * (
            other.adjective != item.adjective
        )
    return right + wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--natural", default="test/conll-jfleg", help="a set under DATA/en")
    arguments = parser.parse_args()
    space = Space(model_files())
    space.compositional = cache(space.compositional)  # type: ignore[method-assign]
    sample = balanced(list(labelled_pairs(Data(arguments.data).rows("en.essays"), space)))
    natural = list(
        labelled_pairs(read_rows(arguments.data / f"en/{arguments.natural}.jsonl.xz"), space)
    )

    def described(profile: str, size: int = SIZE) -> Describe:
        return lambda item: features(space, item.words, item.pair, profile, size)

    def composed(*names: str) -> System:
        def describe(item: Item) -> list[float]:
            both = item.words[item.pair.adjective], item.words[item.pair.noun]
            return [value for name in names for value in space.compositional(*both, name)]

        return partial(svm, describe)

    def show(name: str, crossed_verdicts: Verdicts, verdicts: Verdicts) -> None:
        folds = [part.mean() for part in np.array_split(crossed_verdicts == truth(sample), FOLDS)]
        hits = (verdicts & truth(natural)).sum()
        rates = f"{hits / max(int(verdicts.sum()), 1):.2f} | {hits / truth(natural).sum():.2f}"
        print(f"| {name} | {np.mean(folds):.2f} ± {np.std(folds):.2f} | {rates} |", flush=True)

    def measured(system: System) -> tuple[Verdicts, Verdicts]:
        return np.concatenate(list(crossed(system, sample))), system(sample, natural)

    def oracle(name: str, options: list[tuple[Verdicts, Verdicts]]) -> None:
        on_sample, on_natural = map(list, zip(*options, strict=True))
        show(name, best_by_adjective(on_sample, sample), best_by_adjective(on_natural, natural))

    coherence, compdist = described("paper1"), composed(*COMPOSITIONS)
    generated = shuffled(arguments.data, space, {item.adjective for item in sample})
    systems: dict[str, System] = {
        "COH": partial(svm, coherence, adjective=False),
        **{
            f"COH + adjective, context {n}": partial(svm, described("paper1", n))
            for n in CONTEXT_SIZES
        },
        **{f"compositional, {name}": composed(name) for name in COMPOSITIONS},
        "compositional, both": compdist,
        "direct combination": partial(svm, described("paper2")),
        "pipeline": partial(pipeline, compdist, coherence),
        "each adjective's own classifier": partial(own_specialist, coherence),
        "shuffled adjectives as training data": lambda _, test: svm(coherence, generated, test),
    }
    print(f"{len(sample)} balanced pairs; {len(natural)} natural, {truth(natural).sum()} wrong")
    print("| system | accuracy | precision | recall |\n|---|--:|--:|--:|")
    results = {name: measured(system) for name, system in systems.items()}
    for name, result in results.items():
        show(name, *result)
    on_sample, on_natural = (specialists(coherence, sample, items) for items in (sample, natural))
    # As in the slides, a classifier is tried only on the other adjectives.
    common = Counter(item.adjective for item in sample).most_common(OWN_CLASSIFIERS)
    for (own, _), verdicts in zip(common, on_sample, strict=True):
        seen = np.array([item.adjective == own for item in sample])
        verdicts[seen] = ~truth(sample)[seen]
    oracle(
        "oracle: the best other adjective's classifier",
        list(zip(on_sample, on_natural, strict=True)),
    )
    both = [results[f"COH + adjective, context {SIZE}"], results["compositional, both"]]
    oracle("oracle: COH or compositional, by adjective", both)


if __name__ == "__main__":
    main()
