"""The training loss of both taggers."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from zici.chinese.grammar.spans import Kind, possible, span_odds

#: Where the outputs start, since few spans are errors. A span's odds sum two of them.
FIRST_BIAS = -3.2


def span_loss(outputs: Tensor, lengths: NDArray[np.int8]) -> Tensor:
    """Cross entropy, for each token and kind, of the length of the error that starts there."""
    allowed = torch.from_numpy(possible(outputs.shape[1])).to(outputs.device)
    odds = span_odds(outputs.float()).masked_fill(~allowed, -torch.inf)
    choices = functional.pad(odds, (1, 0))  # no error comes first, at log odds 0
    wanted = torch.from_numpy(lengths).to(outputs.device).long()
    return functional.cross_entropy(choices.flatten(0, 2), wanted.flatten()) * len(Kind)
