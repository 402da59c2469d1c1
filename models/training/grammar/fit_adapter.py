"""Teach BERT to tag, with a second low-rank adapter on top of the one for wrong characters."""

from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from training.context import Context, Members
from training.encoders.config import CHINESE
from training.encoders.model import add_adapter, load_model, set_values, values_of
from training.grammar.batches import Batch
from training.grammar.loss import FIRST_BIAS, span_loss
from training.grammar.stages import train_in_stages
from training.loop import DEVICE
from zici.chinese.grammar.spans import OUTPUTS
from zici.chinese.grammar.taggers import ADAPTER
from zici.inference.encoders.adapters import merged, packed, unpacked
from zici.inference.encoders.recipe import Recipe
from zici.inference.models import ModelFiles

RANK = 12
#: The most passes over the learners' sentences.
PASSES = 4


def tagging_model(
    files: ModelFiles, folder: Path | None
) -> tuple[Any, nn.Linear, nn.ParameterDict]:
    """BERT with the first adapter merged in and a second on top, a head, and what is trained."""
    model, _ = load_model(CHINESE, folder, Recipe.load(files, "chinese-encoder").rows)
    weights = {name: weight.detach().numpy() for name, weight in model.named_parameters()}
    adapted = merged(weights, unpacked(files.read("chinese-adapter")))
    for name, weight in model.named_parameters():
        weight.data = torch.from_numpy(adapted[name])
    trained = add_adapter(model, RANK, CHINESE.adaptable)
    head = nn.Linear(model.config.hidden_size, OUTPUTS)
    nn.init.normal_(head.weight, std=0.005)
    nn.init.constant_(head.bias, FIRST_BIAS)
    trained.update({"tags_weight": head.weight, "tags_bias": head.bias})
    return model.base_model, head, trained


def fit_adapter(context: Context) -> Members:
    model, head, trained = tagging_model(context.files, context.options.encoders)
    start = {} if context.options.fresh else unpacked(context.current(ADAPTER))
    if start:
        set_values(trained, start)

    def loss_of(batch: Batch, unpadded: np.ndarray) -> Tensor:
        ids, mask = (torch.from_numpy(array).to(DEVICE) for array in (batch.ids, unpadded))
        states = model(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        with torch.autocast(DEVICE.type, enabled=False):
            return span_loss(head(nn.functional.dropout(states.float(), 0.1)), batch.lengths)

    def optimizers() -> list[torch.optim.Optimizer]:
        return [torch.optim.AdamW(trained.parameters(), 6e-4, (0.9, 0.98), weight_decay=0.02)]

    if DEVICE.type == "cpu":
        model.set_attn_implementation("eager")  # there, the fused kind has a slow gradient
    model.to(DEVICE)
    head.to(DEVICE)
    train_in_stages(context, ADAPTER, trained, optimizers, attrgetter("unpadded"), loss_of, PASSES)
    values = values_of(trained)
    # A further run overfits the learners' sentences, but its mean with its start beats both.
    return dict(
        packed(values | {name: (values[name] + first) / 2 for name, first in start.items()})
    )
