"""A learner's sentence keeps true labels when it is varied for training."""

import random

from training.grammar.essays import Error, Labelled
from training.grammar.varied import varied
from zici.chinese.grammar.spans import Kind

ERRORS = Error(Kind.R, 3, 4), Error(Kind.M, 7, 7, ("都",)), Error(Kind.S, 10, 11, ("条",))
SENTENCE = Labelled("他比我很高，我买了一件裤子。", ERRORS, "essays")


def corrected(sentence):
    text = sentence.text
    for _, start, end, fixes in sorted(sentence.errors, key=lambda error: -error.start):
        text = text[:start] + "".join(fixes) + text[end:]
    return text


def test_every_variant_has_the_same_correction():
    chance = random.Random(0)

    def spoil(text):
        at, meant = chance.randrange(len(text) - 2), chance.randint(1, 2)
        written = "错" * chance.randint(0, 3)
        error = Error(Kind.S if written else Kind.M, at, at + len(written), (text[at:][:meant],))
        return Labelled(text[:at] + written + text[at + meant :], (error,), "generated")

    variants = {varied(SENTENCE, spoil, chance) for _ in range(300)}
    assert {corrected(variant) for variant in variants} == {corrected(SENTENCE)}
    assert {len(variant.errors) for variant in variants} >= {1, 2, 3, 4}
