"""Move the size of outlier channels from a layer's input into its weights, as SmoothQuant does.

A few channels of ModernBERT's states are far larger than the rest, and rounding to their scale
would erase the others. Dividing a channel by a factor, and multiplying its weights by the same,
changes no result.
"""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from zici.inference.runtime import Floats

#: The same channels are large in any English text, so a few sentences show them.
SAMPLE = (
    " Last summer we travelled by train to a small town near the coast, where my uncle keeps bees.",
    " If the file cannot be opened, the program prints an error and stops.",
    " However, several studies have shown that prices rose by 4% in 2019, which surprised most"
    " economists.",
    ' She asked, "Why don\'t you come with us?"',
    " Every bounded sequence of real numbers has a convergent subsequence (see Theorem 3.2).",
    " I am writing to you because I would like to get more informations about the course"
    " in London.",
)


def smoothing_factors(model: Any, sentences: list[list[int]]) -> dict[str, Floats]:
    """A factor for each input channel, by the name of each linear layer's weight."""
    layers = {name: each for name, each in model.named_modules() if isinstance(each, nn.Linear)}
    inputs: dict[str, list[Tensor]] = {name: [] for name in layers}

    def note(name: str, _: nn.Module, given: tuple[Tensor, ...]) -> None:
        inputs[name].append(given[0][0])

    hooks = [each.register_forward_pre_hook(partial(note, name)) for name, each in layers.items()]
    with torch.no_grad():
        for ids in sentences:
            model(input_ids=torch.tensor([ids]))
    for hook in hooks:
        hook.remove()
    return {
        f"{name}.weight": (_sizes(torch.cat(inputs[name])) / _sizes(each.weight)).sqrt().numpy()
        for name, each in layers.items()
    }


def _sizes(rows: Tensor) -> Tensor:
    """Each channel's root mean square. One that is quiet in the sample may not be so elsewhere."""
    sizes = rows.detach().square().mean(0).sqrt()
    return sizes.clamp(min=sizes.median() / 2)
