"""The bundled tagger: a small Bi-LSTM over the language model's states and scores."""

from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.bilstm.export import restore
from training.bilstm.network import BiLSTM
from training.context import Context, Members
from training.grammar.batches import Batch
from training.grammar.fit_adapter import TaggingEncoder
from training.grammar.loss import FIRST_BIAS, span_loss
from training.grammar.stages import train_in_stages
from training.graphs import Shapes
from training.loop import DEVICE
from training.module_graph import ModuleGraph, load_weights
from training.muon import Muon
from zici.chinese.grammar.spans import OUTPUTS
from zici.chinese.grammar.tagger_inputs import (
    MEASURES,
    SCALE,
    count_inputs,
    ngram_counts,
    word_scores,
)
from zici.chinese.grammar.taggers import ADAPTER, TAGGER
from zici.chinese.models import Counts
from zici.chinese.ngrams import ORDER
from zici.chinese.vocabulary import END
from zici.chinese.word_tables import LONGEST_WORD
from zici.inference.encoders.adapters import unpacked
from zici.inference.runtime import Floats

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


def batch_counts(batch: Batch, counts: Counts) -> Floats:
    """The inputs (batch, tokens, any) that need no network."""
    words = np.zeros((*batch.ids.shape, LONGEST_WORD), dtype=np.float32)
    for row, written in zip(words, batch.written, strict=True):
        row[: len(written)] = word_scores(written, counts.lexicon)
    ends = np.arange(batch.ids.shape[1])[:, None] + np.arange(1, ORDER + 1)
    inside = ends <= batch.unpadded.sum(axis=1)[:, None, None]
    return count_inputs(ngram_counts(batch.ids, counts.ngrams) * inside, words)


@torch.no_grad()
def batch_inputs(language: BiLSTM, ids: Tensor, counted: Tensor) -> Tensor:
    """It follows `tagger_inputs`. The ids, the counts and the result run over (n, batch)."""
    states = language.states(ids)
    distributions = language.logits(states).float().log_softmax(-1)
    scores, best = distributions.gather(-1, ids[1:-1, :, None]), distributions.amax(-1, True)
    read = torch.cat([states, SCALE * scores, SCALE * best, SCALE * (best - scores)], -1)
    read = read * (ids[1:-1, :, None] != END)
    return torch.cat([functional.pad(read, (0, 0, 0, 0, 1, 1)), counted], -1)


def fit_tagger(context: Context) -> Members:
    language, counts = restore(context.current("chinese-bilstm")), context.files.shared(Counts)
    model = Tagger(language.size.tokens, language.size.state + MEASURES)
    if not context.options.fresh:
        load_weights(model, context.current(TAGGER)["network"])
    language.eval().to(DEVICE)
    model.to(DEVICE)
    teacher = None
    if context.options.teacher:
        teacher = TaggingEncoder(context, unpacked(context.current(ADAPTER))).to(DEVICE).eval()

    def loss_of(batch: Batch, counted: Floats) -> Tensor:
        ids, rest = (
            torch.from_numpy(array).to(DEVICE).transpose(0, 1).contiguous()
            for array in (batch.ids, counted)
        )
        outputs = model(ids, batch_inputs(language, ids, rest))
        with torch.no_grad():
            taught = teacher(batch) if teacher else None
        return span_loss(outputs.transpose(0, 1), batch.lengths, taught)

    def optimizers() -> list[torch.optim.Optimizer]:
        matrices = [model.narrow.weight, *(p for p in model.lstm.parameters() if p.ndim == 2)]
        others = [p for p in model.parameters() if all(p is not matrix for matrix in matrices)]
        return [
            Muon(matrices, lr=3e-3, weight_decay=0.1, bfloat16=context.options.bfloat16),
            torch.optim.AdamW(others, lr=2e-3, betas=(0.9, 0.98), weight_decay=0.02),
        ]

    prepare = partial(batch_counts, counts=counts)
    train_in_stages(context, TAGGER, model, optimizers, prepare, loss_of, PASSES, BATCHES_PER_STEP)
    return {"network": tagger_graph(model.cpu())}
