"""Teach BERT to tag, with a second low-rank adapter on top of the one for wrong characters."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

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
from zici.inference.runtime import Floats

#: That of a fresh adapter.
RANK = 32
DROPOUT = 0.1
#: The most passes over the learners' sentences.
PASSES = 4


class TaggingEncoder(nn.Module):
    """BERT with the first adapter merged in, a second on top, and a head."""

    def __init__(self, context: Context, start: Mapping[str, Floats]) -> None:
        """`start` is the second adapter so far, or empty."""
        super().__init__()
        files = context.files
        rows = Recipe.load(files, "chinese-encoder").rows
        model, _ = load_model(CHINESE, context.options.encoders, rows)
        weights = {name: weight.detach().numpy() for name, weight in model.named_parameters()}
        adapted = merged(weights, unpacked(files.read("chinese-adapter")))
        for name, weight in model.named_parameters():
            weight.data = torch.from_numpy(adapted[name])
        rank = next((len(value) for name, value in start.items() if name.endswith("_down")), RANK)
        self.trained = add_adapter(model, rank, CHINESE.adaptable)
        self.encoder, self.head = model.base_model, nn.Linear(model.config.hidden_size, OUTPUTS)
        nn.init.normal_(self.head.weight, std=0.005)
        nn.init.constant_(self.head.bias, FIRST_BIAS)
        self.trained.update({"tags_weight": self.head.weight, "tags_bias": self.head.bias})
        if start:
            set_values(self.trained, start)

    def forward(self, batch: Batch) -> Tensor:
        ids, mask = (torch.from_numpy(array).to(DEVICE) for array in (batch.ids, batch.unpadded))
        states = self.encoder(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        with torch.autocast(DEVICE.type, enabled=False):
            outputs: Tensor = self.head(functional.dropout(states.float(), DROPOUT, self.training))
        return outputs


def fit_adapter(context: Context) -> Members:
    start = {} if context.options.fresh else unpacked(context.current(ADAPTER))
    model = TaggingEncoder(context, start).to(DEVICE).train()

    def loss_of(batch: Batch, _: None) -> Tensor:
        return span_loss(model(batch), batch.lengths)

    def optimizers() -> list[torch.optim.Optimizer]:
        return [torch.optim.AdamW(model.trained.parameters(), 6e-4, (0.9, 0.98), weight_decay=0.02)]

    train_in_stages(context, ADAPTER, model.trained, optimizers, lambda _: None, loss_of, PASSES)
    values = values_of(model.trained)
    # A further run overfits the learners' sentences, but its mean with its start beats both.
    return dict(
        packed(values | {name: (values[name] + first) / 2 for name, first in start.items()})
    )
