"""BERT with frozen weights and a trainable low-rank adapter."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from zici.inference.encoders.source import CHINESE
from zici.inference.encoders.weights import EPSILON, HEADS
from zici.inference.runtime import Floats

RANK = 16


class AdaptedEncoder(nn.Module):
    def __init__(
        self,
        weights: dict[str, Floats],
        dtype: torch.dtype,
        rank: int = RANK,
        only: tuple[str, ...] = (),
    ) -> None:
        """`dtype` is that of the frozen matrices. With `only`, just those layers' are adapted."""
        super().__init__()
        self.frozen = nn.ParameterDict()
        self.adapter = nn.ParameterDict()
        for name, array in weights.items():
            value = torch.tensor(array)
            if value.ndim == 1 and not only:
                self.adapter[name] = torch.zeros_like(value)
            elif value.ndim == 2 and name.endswith("_weight"):
                if name.startswith(only or ""):
                    outputs, inputs = value.shape
                    self.adapter[f"{name}_down"] = torch.randn(rank, inputs) / inputs**0.5
                    self.adapter[f"{name}_up"] = torch.zeros(outputs, rank)
                value = value.to(dtype)
            self.frozen[name] = nn.Parameter(value, requires_grad=False)

    def _vector(self, name: str) -> Tensor:
        vector: Tensor = self.frozen[name]
        return vector + self.adapter[name] if name in self.adapter else vector

    def _linear(self, name: str, value: Tensor) -> Tensor:
        weight, bias = self.frozen[f"{name}_weight"], self._vector(f"{name}_bias")
        value = value.to(weight.dtype)
        if f"{name}_weight_up" not in self.adapter:
            return functional.linear(value, weight, bias)
        down, up = (self.adapter[f"{name}_weight_{part}"] for part in ("down", "up"))
        change = functional.linear(functional.linear(value, down), up, bias)
        return functional.linear(value, weight) + change

    def _norm(self, name: str, value: Tensor) -> Tensor:
        weight, bias = (self._vector(f"{name}_norm_{part}") for part in ("weight", "bias"))
        return functional.layer_norm(value.float(), weight.shape, weight, bias, EPSILON)

    def states(self, ids: Tensor, wanted: Tensor | None = None) -> Tensor:
        """Ids (batch, n) to states (batch, n, width), or (places, width) where `wanted` is true."""
        tokens = self.frozen["tokens"]
        states = self._norm("tokens", tokens[ids] + self.frozen["places"][: ids.shape[1]])
        for n in range(CHINESE.layers):
            query, key, value = (
                self._linear(f"{part}{n}", states).view(*ids.shape, HEADS, -1).transpose(1, 2)
                for part in ("query", "key", "value")
            )  # (batch, heads, n, width / heads)
            attention = (query @ key.transpose(2, 3) / query.shape[3] ** 0.5).softmax(3)
            attended = (attention @ value).transpose(1, 2).flatten(2)
            if n == CHINESE.layers - 1 and wanted is not None:
                states, attended = states[wanted], attended[wanted]
            states = self._norm(f"attended{n}", states + self._linear(f"attended{n}", attended))
            wide = functional.gelu(self._linear(f"widen{n}", states))
            states = self._norm(f"narrow{n}", states + self._linear(f"narrow{n}", wide))
        return states

    def forward(self, ids: Tensor, wanted: Tensor) -> Tensor:
        """Logits (places, tokens) for the places where `wanted` is true."""
        guess = self._norm("head", functional.gelu(self._linear("head", self.states(ids, wanted))))
        return functional.linear(guess, self.frozen["tokens"][:-1], self._vector("bias")[:-1])
