"""Train the English Bi-LSTM in two stages: on generated errors, then with learners' own."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.bilstm.export import export, restore
from training.bilstm.network import BiLSTM, Size
from training.bilstm.optimizers import optimizers
from training.context import Context, Members
from training.encoders.config import ENGLISH
from training.encoders.model import load_model, load_tokenizer
from training.english.batches import FIRST_MIX, LAST_MIX, Mix, Sentences
from training.english.essays import UNKNOWN, Labelled
from training.loop import DEVICE, train
from zici.english.lexicon import END, START, Ids, Lexicon
from zici.english.opinions import Label

NAME = "english-bilstm"
WIDTH, EMBEDDING, BIGRAM_WIDTH = 224, 128, 32
BATCH_WORDS, BATCHES_PER_STEP = 1600, 2
#: The last stage's share of the time and of the rate, and its most passes over the essays.
LAST_SHARE, LAST_RATE, PASSES = 0.3, 0.4, 6
#: The weights of the detector's losses, and of that which keeps logits near log probabilities.
DETECTION, NORMALISATION = 4.0, 0.03
#: The softmax is over the commonest words, a sample of the others, and those of the batch.
COMMONEST, SAMPLED = 512, 800


class Batch(NamedTuple):
    ids: Ids  # (words + 2, sentence)
    #: (words, sentence) for both: the word that belongs there if that is known, and the label.
    meant: Ids
    labels: Ids


def _batch(sentences: Sequence[Labelled], lexicon: Lexicon) -> Batch:
    ids = np.array([[START, *lexicon.encode(own.words), END] for own in sentences]).T.copy()
    labels = np.array([own.labels for own in sentences]).T.copy()
    meant = np.where(labels == Label.CORRECT, ids[1:-1], UNKNOWN)
    for number, own in enumerate(sentences):
        for at, word in own.meant.items():
            meant[at, number] = lexicon.ids.get(word, UNKNOWN)
    return Batch(ids, meant, labels)


def _fresh(lexicon: Lexicon, encoders: Path | None) -> BiLSTM:
    """Its embeddings start as the main directions of the encoder's."""
    outputs = len(Label) + EMBEDDING
    model = BiLSTM(
        Size(len(lexicon.words), WIDTH, 1, EMBEDDING, bigram_width=BIGRAM_WIDTH, outputs=outputs)
    )
    table = load_model(ENGLISH, encoders)[0].get_input_embeddings().weight.detach()
    spaced = [f" {word}" for word in lexicon.words]
    tokens = load_tokenizer(ENGLISH, encoders)(spaced, add_special_tokens=False).input_ids
    vectors = functional.normalize(torch.stack([table[own].mean(0) for own in tokens]))
    main = torch.pca_lowrank(vectors, min(EMBEDDING, *vectors.shape))[0]
    with torch.no_grad():
        model.tokens.weight[:, : main.shape[1]] = 0.2 * main / main.std()
        model.bias[:] = torch.tensor(lexicon.commonness).clamp(min=8).log_softmax(0)
    return model


def _guessing_loss(model: BiLSTM, guess: Tensor, meant: Tensor) -> Tensor:
    """A sampled softmax, in which each rarer word stands for several."""
    size = model.size.tokens
    sample = torch.randint(COMMONEST, max(size, COMMONEST + 1), (SAMPLED,), device=DEVICE)
    commonest = torch.arange(COMMONEST, device=DEVICE)
    words = torch.unique(torch.cat([commonest, sample, meant]).clamp(0, size - 1))
    stands_for = max(size - COMMONEST, 1) / max(len(words) - COMMONEST, 1)
    bias = model.bias[words] + math.log(stands_for) * (words >= COMMONEST)
    logits = functional.linear(guess, model.tokens.weight[words], bias)
    scores = functional.log_softmax(logits, -1, dtype=torch.float32)
    targets = torch.where(meant == UNKNOWN, meant, torch.searchsorted(words, meant))
    log_totals = logits[:, 0] - scores[:, 0]
    guessed = functional.nll_loss(scores, targets, reduction="sum")
    return guessed + NORMALISATION * log_totals.square().sum()


def _loss(model: BiLSTM, batch: Batch) -> Tensor:
    ids = torch.from_numpy(batch.ids).to(DEVICE)
    meant, labels = (torch.from_numpy(own).to(DEVICE).flatten() for own in batch[1:])
    states, written = model.states(ids), ids[1:-1].flatten()
    guess, outputs = model.guess(states).flatten(0, 1), model.detect(ids, states).flatten(0, 1)
    tags, hints = outputs[:, : len(Label)], outputs[:, len(Label) :]
    detected = functional.cross_entropy(tags, labels, reduction="sum")
    # What was meant is asked on the condition that the written word is wrong.
    wrong = (labels == Label.WRONG_CHOICE) & (meant != written)
    fixes = model.softmax_logits(guess[wrong] + hints[wrong]).float()
    fixes = fixes.scatter(1, written[wrong, None], -1e4)
    detected += functional.cross_entropy(fixes, meant[wrong], reduction="sum") / 2
    return (_guessing_loss(model, guess, meant) + DETECTION * detected) / len(labels)


def fit_network(context: Context) -> Members:
    sentences, run, options = Sentences(context), context.run(NAME), context.options
    lexicon, size = sentences.lexicon, BATCH_WORDS * run.batch_scale
    model = _fresh(lexicon, options.encoders) if options.fresh else restore(context.current(NAME))

    def batches(mix: Mix, words: int, seed: int) -> Iterator[Batch]:
        return (_batch(own, lexicon) for own in sentences.batches(mix, words, seed))

    first = replace(run, minutes=run.minutes * (1 - LAST_SHARE))
    last = replace(
        run,
        checkpoint=run.checkpoint.with_stem(f"{NAME}-last"),
        minutes=run.minutes * LAST_SHARE,
        rate=run.rate * LAST_RATE,
        steps=sentences.steps_for(PASSES, LAST_MIX, size * BATCHES_PER_STEP),
    )
    for stage, mix in ((first, FIRST_MIX), (last, LAST_MIX)):
        steps, stream = optimizers(model.to(DEVICE), run.bfloat16), partial(batches, mix, size)
        train(model, steps, partial(_loss, model), stream, stage, BATCHES_PER_STEP)
    last.checkpoint.unlink()  # the runner removes the first stage's
    return export(model.cpu())
