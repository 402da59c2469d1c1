"""Teach BERT to tag, with a second low-rank adapter on top of the one for wrong characters."""

from pathlib import Path

import torch
from torch import Tensor, nn

from training.chinese.adapted import AdaptedEncoder
from training.chinese.timed import DEVICE, Run, train
from training.grammar.lessons import Batch, Lessons
from training.grammar.loss import FIRST_BIAS, span_loss
from zici.grammar.spans import OUTPUTS
from zici.grammar.taggers import ADAPTER
from zici.inference.archives import read_archive, write_archive
from zici.inference.encoders.adapters import TAGGING_LAYERS, TAGGING_RANK, packed, unpacked
from zici.inference.encoders.install import chinese_weights


def fit_encoder(
    lessons: Lessons, run: Run, fresh: bool, encoder: Path | None, folder: Path
) -> None:
    weights = chinese_weights(folder, encoder)
    dtype = torch.bfloat16 if run.bfloat16 else torch.float32
    model = AdaptedEncoder(weights, dtype, TAGGING_RANK, TAGGING_LAYERS)
    head = nn.Linear(weights["tokens"].shape[1], OUTPUTS)
    nn.init.normal_(head.weight, std=0.005)
    nn.init.constant_(head.bias, FIRST_BIAS)
    trained = model.adapter
    trained.update({"tags_weight": head.weight, "tags_bias": head.bias})
    shipped = {} if fresh else unpacked(read_archive(folder, ADAPTER))
    if shipped:
        trained.load_state_dict({name: torch.tensor(shipped[name]) for name in trained})

    def loss_of(batch: Batch) -> Tensor:
        states = model.states(torch.from_numpy(batch.ids).to(DEVICE))
        with torch.autocast(DEVICE.type, enabled=False):
            return span_loss(head(nn.functional.dropout(states, 0.1)), batch.lengths)

    model.to(DEVICE)
    optimizer = torch.optim.AdamW(trained.parameters(), 6e-4, (0.9, 0.98), weight_decay=0.02)
    train(trained, [optimizer], loss_of, lessons.batches, run, clip=1.0)
    changes = {name: value.cpu().numpy() for name, value in trained.state_dict().items()}
    # A further run overfits the learners' sentences, but its mean with its start beats both.
    changes |= {name: (changes[name] + start) / 2 for name, start in shipped.items()}
    write_archive(folder, ADAPTER, **packed(changes))
