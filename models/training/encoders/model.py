"""A published encoder in transformers, cut down to zici's tokens, and its adapters in peft."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn
from transformers import AutoModelForMaskedLM, AutoTokenizer

from training.encoders.config import EncoderConfig
from zici.inference.encoders.recipe import weights_path
from zici.inference.runtime import Floats

#: peft's names for an adapter's factors and for the layer under them, and zici's.
_NAMES = {
    ".lora_A.default.weight": ".weight_down",
    ".lora_B.default.weight": ".weight_up",
    ".base_layer": "",
}


def _pretrained(kind: Any, config: EncoderConfig, folder: Path | None) -> Any:
    if folder:
        return kind.from_pretrained(weights_path(config.weights, folder).parent)
    return kind.from_pretrained(
        config.weights.repository, revision=config.weights.revision, token=False
    )


def load_tokenizer(config: EncoderConfig, folder: Path | None) -> Any:
    return _pretrained(AutoTokenizer, config, folder)


def output_tokens(config: EncoderConfig, folder: Path | None) -> dict[int, str]:
    """The tokens that fit `config.outputs`, in order of their published ids."""
    vocabulary = load_tokenizer(config, folder).get_vocab()
    tokens = {
        row: token for token, row in vocabulary.items() if re.fullmatch(config.outputs, token)
    }
    return dict(sorted(tokens.items()))


def _cut_outputs(model: Any, rows: list[int]) -> None:
    """The output layer gets weights of its own, which are no longer tied to the input's."""
    output = model.get_output_embeddings()
    output.weight = nn.Parameter(output.weight.data[rows])
    output.bias = nn.Parameter(output.bias.data[rows])
    output.out_features = len(rows)
    model.config.tie_word_embeddings = False


def load_model(
    config: EncoderConfig, folder: Path | None, rows: Sequence[int] = ()
) -> tuple[Any, list[str]]:
    """The model whose token n is the published token `rows[n]`, and the weights so cut.

    With `config.outputs`, it takes the published ids instead, and predicts the `output_tokens`.
    """
    model = _pretrained(AutoModelForMaskedLM, config, folder).float().eval()
    if config.outputs:
        _cut_outputs(model, list(output_tokens(config, folder)))
        return model, []
    output = model.get_output_embeddings()
    by_token = [model.get_input_embeddings().weight, output.weight, output.bias]
    cut = []
    for name, weight in model.named_parameters():  # a tied weight is listed once
        if any(weight is other for other in by_token):
            weight.data = weight.data[list(rows)]
            cut.append(name)
    return model, cut


def add_adapter(
    model: nn.Module, rank: int, layers: str, vectors: bool = False
) -> nn.ParameterDict:
    """Freeze the model and give it a low-rank adapter, on the linear layers that fit a pattern.

    With `vectors`, biases and norms are trained too. The result has what is trained.
    """
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=layers), model)
    trained = nn.ParameterDict()
    for name, weight in model.named_parameters():
        weight.requires_grad_("lora_" in name or (vectors and weight.ndim == 1))
        if weight.requires_grad:
            for theirs, ours in _NAMES.items():
                name = name.replace(theirs, ours)
            trained[name.replace(".", "/")] = weight  # a key may have no dot
    return trained


def values_of(trained: nn.ParameterDict) -> dict[str, Floats]:
    return {
        key.replace("/", "."): value.detach().cpu().numpy().copy() for key, value in trained.items()
    }


def set_values(trained: nn.ParameterDict, values: Mapping[str, Floats]) -> None:
    trained.load_state_dict({key: torch.tensor(values[key.replace("/", ".")]) for key in trained})


def masked_logits(model: Any, ids: Tensor, wanted: Tensor) -> Tensor:
    """Logits (places, tokens) where `wanted` is true. The mask is never predicted."""
    hook = model.get_output_embeddings().register_forward_pre_hook(
        lambda _, given: given[0][wanted]
    )
    try:
        logits: Tensor = model(input_ids=ids).logits
    finally:
        hook.remove()
    return logits[:, :-1]
