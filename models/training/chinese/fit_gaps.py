"""Train the gap model: a copy of the Bi-LSTM's last layers that may also answer "nothing"."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.bilstm.export import restore
from training.bilstm.network import BiLSTM
from training.chinese.batches import batches
from training.chinese.corpus import load_corpus
from training.context import Context, Members
from training.graphs import Shapes
from training.loop import DEVICE, train
from training.module_graph import ModuleGraph, load_weights
from training.muon import Muon
from zici.chinese.vocabulary import Ids

NAME = "chinese-gaps"
#: Only so many of the commonest tokens are offered for a gap.
FILLERS = 2048
#: The choice of a filler starts out trained, so it is practised on one gap in this many.
FILLER_EVERY = 4


class Gaps(nn.Module):
    def __init__(self, language: BiLSTM) -> None:
        super().__init__()
        self.width = language.size.width
        self.scale = nn.Buffer(language.norm.weight.detach().clone())
        self.shift = nn.Buffer(language.norm.bias.detach().clone())
        self.gate, self.project = language.gate, language.project
        self.odds = nn.Linear(self.project.in_features, 1)
        known = min(FILLERS, language.size.tokens)
        self.fillers = nn.Linear(language.size.embedding, known).requires_grad_(False)
        self.fillers.weight.copy_(language.tokens.weight[:known].detach())
        self.fillers.bias.copy_(language.bias[:known].detach())

    def forward(self, context: Tensor) -> Tensor:
        """Contexts (n, 2 × width) to the states from which both answers are read.

        The Bi-LSTM normalised the two sides of each place together, which would give away whether
        they are from the same place. So each side is normalised again, alone.
        """
        sides = ((context - self.shift) / self.scale).view(-1, 2, self.width)
        context = functional.layer_norm(sides, [self.width]).flatten(1) * self.scale + self.shift
        value, gate = self.gate(context).chunk(2, -1)
        gated: Tensor = value * functional.silu(gate)
        return gated


def gaps_graph(model: Gaps) -> bytes:
    """It follows `Gaps.forward`."""
    g, width, half = ModuleGraph(model), model.width, model.project.in_features
    sides = g("Reshape", g("Div", g("Sub", "context", "shift"), "scale"), [-1, 2, width])
    normalised = g("LayerNormalization", sides, torch.ones(width).numpy())
    context = g("Add", g("Mul", g("Reshape", normalised, [-1, 2 * width]), "scale"), "shift")
    both = g.linear(context, "gate.weight", "gate.bias")
    value, gate = g.cut(both, 0, half, axis=1), g.cut(both, half, axis=1)
    gated = g("Mul", value, g("Mul", gate, g("Sigmoid", gate)))
    guess = g.linear(gated, "project.weight", "project.bias")
    fillers = g("LogSoftmax", g.linear(guess, "fillers.weight", "fillers.bias"))
    outputs: Shapes = {
        g.linear(gated, "odds.weight", "odds.bias"): ["gaps", 1],
        fillers: ["gaps", model.fillers.out_features],
    }
    return bytes(g.model({"context": ["gaps", 2 * width]}, outputs).SerializeToString())


def fit_gaps(context: Context) -> Members:
    """Any text teaches it: a token's two sides lack that token, and neighbours lack nothing."""
    corpus, members = context.shared(load_corpus), context.current("chinese-bilstm")
    model, language, run = Gaps(restore(members)), restore(members).to(DEVICE), context.run(NAME)
    if not context.options.fresh:
        load_weights(model, context.current(NAME)["network"])
    width = model.width

    def loss_of(batch: Ids) -> Tensor:
        ids = torch.from_numpy(batch).to(DEVICE)
        with torch.no_grad():
            around = language.states(ids)[..., : 2 * width]
        touching = torch.cat([around[1:, :, :width], around[:-1, :, width:]], -1)
        lacking, whole = model(around.flatten(0, 1)), model(touching.flatten(0, 1))
        odds_loss = (
            functional.softplus(-model.odds(lacking)).mean()
            + functional.softplus(model.odds(whole)).mean()
        )
        tokens = ids[1:-1].flatten()[::FILLER_EVERY]
        logits = model.fillers(model.project(lacking[::FILLER_EVERY]))
        known = tokens < model.fillers.out_features
        return odds_loss + functional.cross_entropy(logits[known], tokens[known]) / FILLER_EVERY

    model.to(DEVICE)
    matrices = [model.gate.weight, model.project.weight]
    others = [model.gate.bias, model.project.bias, *model.odds.parameters()]
    optimizers: list[torch.optim.Optimizer] = [
        Muon(matrices, lr=4e-3, weight_decay=0.0, bfloat16=run.bfloat16),
        torch.optim.AdamW(others, lr=4e-3, betas=(0.9, 0.98), weight_decay=0),
    ]
    stream = partial(batches, corpus, run.batch_scale)
    train(model, optimizers, loss_of, stream, run, batches_per_step=2)
    return {"network": gaps_graph(model.cpu()), "width": width}
