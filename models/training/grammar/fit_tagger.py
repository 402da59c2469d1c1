"""The bundled tagger: a small Bi-LSTM over the language model's states and scores."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.context import Context, Members
from training.grammar.batches import Batch, batched, encoded
from training.grammar.loss import FIRST_BIAS, span_loss
from training.grammar.mixes import Mixes
from training.grammar.stages import train_in_stages
from training.grammar.teacher import load_lessons, with_generated
from training.graphs import Shapes
from training.loop import DEVICE, train
from training.module_graph import ModuleGraph, load_weights
from training.muon import Muon
from zici.chinese.analysis import Analysis
from zici.chinese.grammar.spans import OUTPUTS
from zici.chinese.grammar.tagger_inputs import tagger_inputs
from zici.chinese.grammar.taggers import TAGGER
from zici.chinese.language_model import LanguageModel
from zici.chinese.models import Counts

NARROWED, EMBEDDING, WIDTH, LAYERS = 256, 32, 128, 2
DROPOUT = 0.15
BATCHES_PER_STEP = 2
#: The most passes over the learners' sentences.
PASSES = 10


class Tagger(nn.Module):
    def __init__(self, tokens: int, features: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(features, NARROWED)
        self.characters = nn.Embedding(tokens, EMBEDDING)
        self.lstm = nn.LSTM(NARROWED + EMBEDDING, WIDTH, LAYERS, bidirectional=True)
        self.tags = nn.Linear(2 * WIDTH, OUTPUTS)
        nn.init.normal_(self.characters.weight, std=0.1)
        nn.init.constant_(self.tags.bias, FIRST_BIAS)

    def forward(self, ids: Tensor, features: Tensor) -> Tensor:
        """Ids (n, batch) and features (n, batch, features) to outputs (n, batch, OUTPUTS)."""
        inputs = torch.cat([functional.gelu(self.narrow(features)), self.characters(ids)], -1)
        states = self.lstm(functional.dropout(inputs, DROPOUT, self.training))[0]
        with torch.autocast(states.device.type, enabled=False):
            outputs: Tensor = self.tags(functional.dropout(states.float(), DROPOUT, self.training))
        return outputs


def tagger_graph(model: Tagger) -> bytes:
    """It follows `Tagger.forward`."""
    g = ModuleGraph(model)
    narrowed = g("Gelu", g.linear("features", "narrow.weight", "narrow.bias"))
    states = g("Concat", narrowed, g.embed("characters.weight", "ids"), axis=2)
    for n in range(LAYERS):
        rightward = g.lstm("lstm", states, "forward", f"l{n}")
        states = g("Concat", rightward, g.lstm("lstm", states, "reverse", f"l{n}_reverse"), axis=2)
    inputs: Shapes = {"ids": ["tokens", 1], "features": ["tokens", 1, model.narrow.in_features]}
    outputs: Shapes = {g.linear(states, "tags.weight", "tags.bias"): ["tokens", 1, OUTPUTS]}
    return bytes(g.model(inputs, outputs).SerializeToString())


def _padded(batch: Batch, rows_of: Callable[[str], np.ndarray]) -> Tensor:
    """Each sentence's rows, as (batch, tokens, any)."""
    rows = [torch.from_numpy(rows_of(written)) for written in batch.written]
    return nn.utils.rnn.pad_sequence(rows, batch_first=True).float()


def _optimizers(model: Tagger, bfloat16: bool) -> list[torch.optim.Optimizer]:
    matrices = [model.narrow.weight, *(p for p in model.lstm.parameters() if p.ndim == 2)]
    others = [p for p in model.parameters() if all(p is not matrix for matrix in matrices)]
    return [
        Muon(matrices, lr=3e-3, weight_decay=0.1, bfloat16=bfloat16),
        torch.optim.AdamW(others, lr=2e-3, betas=(0.9, 0.98), weight_decay=0.02),
    ]


def _loss(model: Tagger, batch: Batch, inputs: Tensor, taught: Tensor | None = None) -> Tensor:
    ids, features = (
        tensor.to(DEVICE).transpose(0, 1).contiguous()
        for tensor in (torch.from_numpy(batch.ids), inputs)
    )
    return span_loss(model(ids, features).transpose(0, 1), batch.lengths, taught)


def _train_with_teacher(
    context: Context, model: Tagger, inputs_of: Callable[[str], np.ndarray]
) -> None:
    """A lesson comes several times, so its inputs are kept, at 2 KB for a token."""
    mixes, run, kept_inputs = Mixes(context), context.run(TAGGER), cache(inputs_of)
    lessons = load_lessons(context, mixes)
    outputs = {encoded(sentence, mixes.vocabulary).written: own for sentence, own in lessons}

    def taught(written: str) -> np.ndarray:
        return outputs.get(written, np.zeros((len(written), OUTPUTS), np.float16))

    def inputs(written: str) -> np.ndarray:
        return kept_inputs(written) if written in outputs else inputs_of(written)

    def batches(seed: int) -> Iterator[Batch]:
        chance = Random(seed)
        sentences = with_generated(lessons, mixes, chance)
        return batched(sentences, mixes.vocabulary, run.batch_scale, chance)

    def loss_of(batch: Batch) -> Tensor:
        return _loss(model, batch, _padded(batch, inputs), _padded(batch, taught).to(DEVICE))

    optimizers = _optimizers(model, run.bfloat16)
    train(model, optimizers, loss_of, batches, run, BATCHES_PER_STEP, clip=1.0)


def fit_tagger(context: Context) -> Members:
    language, counts = context.files.shared(LanguageModel), context.files.shared(Counts)

    def inputs_of(written: str) -> np.ndarray:
        return tagger_inputs(Analysis(written, language), counts).astype(np.float16)

    model = Tagger(len(language.vocabulary), inputs_of("字").shape[1])
    if not context.options.fresh:
        load_weights(model, context.current(TAGGER)["network"])
    model.to(DEVICE)
    if context.options.teacher:
        _train_with_teacher(context, model, inputs_of)
    else:
        optimizers = partial(_optimizers, model, context.options.bfloat16)
        prepare, loss_of = partial(_padded, rows_of=inputs_of), partial(_loss, model)
        train_in_stages(
            context, TAGGER, model, optimizers, prepare, loss_of, PASSES, BATCHES_PER_STEP
        )
    return {"network": tagger_graph(model.cpu())}
