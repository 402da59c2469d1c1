"""Train the Chinese Bi-LSTM."""

from dataclasses import asdict
from functools import partial

import torch
from torch import Tensor

from training.bilstm.export import export, restore
from training.bilstm.network import BiLSTM, Size
from training.bilstm.optimizers import optimizers
from training.chinese.batches import batches
from training.chinese.corpus import load_corpus
from training.chinese.loss import HomophoneLoss
from training.context import Context, Members
from training.loop import DEVICE, train
from zici.chinese.vocabulary import Ids, Vocabulary

NAME = "chinese-bilstm"
BATCHES_PER_STEP = 4
#: A further run ends this far back towards its start. That is better on dev than either end.
START_SHARE = 0.4


def fit_network(context: Context) -> Members:
    options, run, corpus = context.options, context.run(NAME), load_corpus(context)
    vocabulary = Vocabulary(corpus.han)
    if run.checkpoint.exists():
        model = BiLSTM(Size(**torch.load(run.checkpoint, map_location="cpu")["size"]))
    elif options.fresh:
        model = BiLSTM(Size(len(vocabulary), options.width, options.layers))
    else:
        model = restore(context.current(NAME))
    criterion = HomophoneLoss(vocabulary.symbols).to(DEVICE)

    def loss_of(batch: Ids) -> Tensor:
        ids = torch.from_numpy(batch).to(DEVICE)
        return criterion.forward(model(ids).flatten(0, 1), ids[1:-1].flatten())

    steps, stream = (
        optimizers(model.to(DEVICE), run.bfloat16),
        partial(batches, corpus, run.batch_scale),
    )
    train(model, steps, loss_of, stream, run, BATCHES_PER_STEP, size=asdict(model.size))
    model.cpu()
    if not options.fresh:
        start = restore(context.current(NAME)).state_dict()
        for name, weights in model.state_dict().items():
            weights.lerp_(start[name], START_SHARE)
    return export(model)
