"""The Bi-LSTM of either language: a language model, and for English a detector of errors on top.

The language model's distribution i depends on every token except token i.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

#: Spreads pairs of token ids over the rows of the bigram table.
BIGRAM_STRIDE = 7919
#: How far to each side the detector's layers look.
REACHES = (1, 2)
#: Brings a token's logit near the size of the detector's other inputs.
LOGIT_SCALE = 0.25


@dataclass(frozen=True)
class Size:
    tokens: int
    width: int = 320
    layers: int = 2
    embedding: int = 192
    bigram_rows: int = 100_003
    bigram_width: int = 64
    #: The detector's outputs for each token. With none, there is no detector.
    outputs: int = 0
    detector_width: int = 160

    @property
    def state(self) -> int:
        return 2 * (self.width + self.embedding)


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


class Detector(nn.Module):
    """Sets each token against what was expected there, and then against its neighbours."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.embedding, width = size.embedding, size.detector_width
        self.narrow = nn.Linear(size.state + size.embedding + 1, width)
        self.layers = nn.ModuleList(nn.Linear(3 * width, width) for _ in REACHES)
        self.outputs = nn.Linear(width, size.outputs)

    def forward(self, states: Tensor, logits: Tensor) -> Tensor:
        """States (n, batch, any) and the written tokens' logits (n, batch) to outputs."""
        guess, written = states[..., -2 * self.embedding :].chunk(2, -1)
        inputs = torch.cat([states, guess * written, LOGIT_SCALE * logits[..., None]], -1)
        hidden = functional.gelu(self.narrow(inputs))
        for reach, layer in zip(REACHES, self.layers, strict=True):
            padded = functional.pad(hidden, (0, 0, 0, 0, reach, reach))
            window = torch.cat([padded[: -2 * reach], hidden, padded[2 * reach :]], -1)
            hidden = hidden + functional.gelu(layer(window))
        outputs: Tensor = self.outputs(hidden)
        return outputs


class BiLSTM(nn.Module):
    """Two separate stacks: in one bidirectional LSTM, layer two would see the answer."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size = size
        self.tokens = nn.Embedding(size.tokens, size.embedding)
        self.bigrams = nn.Embedding(size.bigram_rows, size.bigram_width, sparse=True)
        self.rightward = Stack(size)
        self.leftward = Stack(size)
        self.norm = nn.LayerNorm(2 * size.width)
        self.gate = nn.Linear(2 * size.width, 3 * size.width)
        self.project = nn.Linear(3 * size.width // 2, size.embedding)
        self.bias = nn.Parameter(torch.zeros(size.tokens))
        if size.outputs:
            self.detector = Detector(size)
        nn.init.normal_(self.tokens.weight, std=0.2)
        nn.init.normal_(self.bigrams.weight, std=0.02)

    def states(self, ids: Tensor) -> Tensor:
        """Ids (n + 2, batch), with both marks, to each token's context, guess and embedding."""
        tokens = self.tokens(ids)
        before = torch.cat([ids[:1], ids])  # the marks pair with themselves
        after = torch.cat([ids, ids[-1:]])
        bigrams = self.bigrams((before * BIGRAM_STRIDE + after) % self.size.bigram_rows)
        # Rightward reads <s> C1 … Cn-1, and leftward reads </s> Cn … C2.
        left = self.rightward(torch.cat([tokens[:-2], bigrams[:-3]], -1))
        right = self.leftward(torch.cat([tokens[2:], bigrams[3:]], -1).flip(0)).flip(0)
        context = self.norm(torch.cat([left, right], -1))  # (n, batch, 2 × width)
        value, gate = self.gate(context).chunk(2, -1)
        guess = self.project(value * functional.silu(gate))  # (n, batch, embedding)
        return torch.cat([context, guess, tokens[1:-1]], -1)

    def guess(self, states: Tensor) -> Tensor:
        return states[..., 2 * self.size.width : -self.size.embedding]

    def softmax_logits(self, guess: Tensor) -> Tensor:
        return functional.linear(guess, self.tokens.weight, self.bias)

    def logits(self, states: Tensor) -> Tensor:
        return self.softmax_logits(self.guess(states))

    def detect(self, ids: Tensor, states: Tensor) -> Tensor:
        """The detector's outputs (n, batch, outputs). It needs no softmax, which is costly.

        Training keeps the logits near to log probabilities instead.
        """
        own = (self.guess(states) * states[..., -self.size.embedding :]).sum(-1)
        bias = functional.embedding(ids[1:-1], self.bias[:, None])[..., 0]
        outputs: Tensor = self.detector(states, own + bias)
        return outputs

    def forward(self, ids: Tensor) -> Tensor:
        """Ids (n + 2, batch), with both marks, to logits (n, batch, tokens) for C1 to Cn."""
        return self.logits(self.states(ids))
