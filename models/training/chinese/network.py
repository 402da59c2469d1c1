"""The character Bi-LSTM. Distribution i depends on every token except token i."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

#: Spreads pairs of token ids over the rows of the bigram table.
BIGRAM_STRIDE = 7919


@dataclass(frozen=True)
class Size:
    tokens: int
    width: int = 320
    layers: int = 2
    embedding: int = 192
    bigram_rows: int = 100_003
    bigram_width: int = 64


class Stack(nn.Module):
    """LSTM layers that read one way. Each adds to the output of the one below."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        inputs = [size.embedding + size.bigram_width] + [size.width] * (size.layers - 1)
        self.layers = nn.ModuleList(nn.LSTM(width, size.width) for width in inputs)

    def forward(self, inputs: Tensor) -> Tensor:
        states: Tensor = self.layers[0](inputs)[0]
        for layer in self.layers[1:]:
            states = states + layer(states)[0]
        return states


class BiLSTM(nn.Module):
    """Two separate stacks: in one bidirectional LSTM, layer two would see the answer."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size = size
        self.characters = nn.Embedding(size.tokens, size.embedding)
        self.bigrams = nn.Embedding(size.bigram_rows, size.bigram_width, sparse=True)
        self.rightward = Stack(size)
        self.leftward = Stack(size)
        self.norm = nn.LayerNorm(2 * size.width)
        self.gate = nn.Linear(2 * size.width, 3 * size.width)
        self.project = nn.Linear(3 * size.width // 2, size.embedding)
        self.bias = nn.Parameter(torch.zeros(size.tokens))
        nn.init.normal_(self.characters.weight, std=0.2)
        nn.init.normal_(self.bigrams.weight, std=0.02)

    def states(self, ids: Tensor) -> Tensor:
        """Ids (n + 2, batch), with both marks, to each token's context, guess and embedding."""
        characters = self.characters(ids)
        before = torch.cat([ids[:1], ids])  # the marks pair with themselves
        after = torch.cat([ids, ids[-1:]])
        bigrams = self.bigrams((before * BIGRAM_STRIDE + after) % self.size.bigram_rows)
        # Rightward reads <s> C1 … Cn-1, and leftward reads </s> Cn … C2.
        left = self.rightward(torch.cat([characters[:-2], bigrams[:-3]], -1))
        right = self.leftward(torch.cat([characters[2:], bigrams[3:]], -1).flip(0)).flip(0)
        context = self.norm(torch.cat([left, right], -1))  # (n, batch, 2 × width)
        value, gate = self.gate(context).chunk(2, -1)
        guess = self.project(value * functional.silu(gate))  # (n, batch, embedding)
        return torch.cat([context, guess, characters[1:-1]], -1)

    def logits(self, states: Tensor) -> Tensor:
        guess = states[..., 2 * self.size.width : -self.size.embedding]
        return functional.linear(guess, self.characters.weight, self.bias)

    def forward(self, ids: Tensor) -> Tensor:
        """Ids (n + 2, batch), with both marks, to logits (n, batch, tokens) for C1 to Cn."""
        return self.logits(self.states(ids))
