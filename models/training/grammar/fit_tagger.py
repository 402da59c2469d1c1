"""The bundled tagger: a small Bi-LSTM over the language model's states and scores."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.context import Context, Members
from training.grammar.batches import Batch, TaggerData
from training.grammar.loss import FIRST_BIAS, span_loss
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
BATCHES_PER_STEP = 4
#: Edited sentences for each of a learner's.
EDITED = 1.5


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


def fit_tagger(context: Context) -> Members:
    data, run = TaggerData(context, context.options.edited or EDITED), context.run(TAGGER)
    language, counts = context.files.shared(LanguageModel), context.files.shared(Counts)

    def features(text: str) -> np.ndarray:
        return tagger_inputs(Analysis.of(text, language), counts)

    model = Tagger(len(language.vocabulary), features("字").shape[1])
    if not context.options.fresh:
        load_weights(model, context.current(TAGGER)["network"])

    def loss_of(batch: Batch) -> Tensor:
        inputs = batch.ids.T, np.stack([features(text) for text in batch.texts], axis=1)
        outputs = model(*(torch.from_numpy(array).to(DEVICE) for array in inputs))
        return span_loss(outputs.transpose(0, 1), batch.lengths)

    model.to(DEVICE)
    matrices = [model.narrow.weight, *(p for p in model.lstm.parameters() if p.ndim == 2)]
    others = [p for p in model.parameters() if all(p is not matrix for matrix in matrices)]
    optimizers: list[torch.optim.Optimizer] = [
        Muon(matrices, lr=3e-3, weight_decay=0.1, bfloat16=run.bfloat16),
        torch.optim.AdamW(others, lr=2e-3, betas=(0.9, 0.98), weight_decay=0.02),
    ]
    train(model, optimizers, loss_of, data.batches, run, BATCHES_PER_STEP, clip=1.0)
    return {"network": tagger_graph(model.cpu())}
