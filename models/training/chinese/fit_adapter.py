"""Adapt BERT to zici's text and tokens, and to the choices that the Bi-LSTM finds hard."""

from functools import partial

import torch
from torch import Tensor

from training.bilstm.export import restore
from training.chinese.batches import batches
from training.chinese.corpus import load_corpus
from training.chinese.loss import HomophoneLoss
from training.context import Context, Members
from training.encoders.config import CHINESE
from training.encoders.model import add_adapter, load_model, masked_logits, set_values, values_of
from training.loop import DEVICE, train
from zici.chinese.vocabulary import Ids, Vocabulary
from zici.inference.encoders.adapters import packed, unpacked
from zici.inference.encoders.recipe import Recipe

NAME = "chinese-adapter"
#: Every linear layer is adapted, but for the last, which shares the embeddings' weights.
RANK, LAYERS = 16, r".*\.(query|key|value|dense)"
#: A token is masked with this chance, plus a share of the Bi-LSTM's doubt about its homophones.
LEAST_CHANCE, PER_DOUBT, MOST_CHANCE = 0.04, 2.0, 0.6


def fit_adapter(context: Context) -> Members:
    corpus, rows = context.shared(load_corpus), Recipe.load(context.files, "chinese-encoder").rows
    model, _ = load_model(CHINESE, context.options.encoders, rows)
    trained = add_adapter(model, RANK, LAYERS, vectors=True)
    # A vector is stored as its change from the published one.
    published = {name: value for name, value in values_of(trained).items() if value.ndim == 1}
    if not context.options.fresh:
        stored = unpacked(context.current(NAME))
        set_values(
            trained, stored | {name: value + stored[name] for name, value in published.items()}
        )
    bilstm = restore(context.current("chinese-bilstm")).to(DEVICE)
    criterion = HomophoneLoss(Vocabulary(corpus.han).symbols).to(DEVICE)

    def loss_of(batch: Ids) -> Tensor:
        ids = torch.from_numpy(batch).to(DEVICE)
        with torch.no_grad():
            doubt = criterion.doubt(bilstm(ids).flatten(0, 1), ids[1:-1].flatten())
        chances = (LEAST_CHANCE + PER_DOUBT * doubt).clamp(max=MOST_CHANCE)
        chances[chances.argmax()] = 1
        masked = torch.zeros_like(ids, dtype=torch.bool)
        masked[1:-1] = chances.bernoulli().view(-1, ids.shape[1])
        logits = masked_logits(model, ids.masked_fill(masked, len(rows) - 1).T, masked.T)
        return criterion.forward(logits, ids.T[masked.T])

    model.to(DEVICE)
    optimizer = torch.optim.AdamW(trained.parameters(), 3e-4, (0.9, 0.98), weight_decay=0)
    run = context.run(NAME)
    train(trained, [optimizer], loss_of, partial(batches, corpus, run.batch_scale), run, clip=1.0)
    values = values_of(trained)
    return dict(packed(values | {name: values[name] - value for name, value in published.items()}))
