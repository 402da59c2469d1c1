"""The training loss of both taggers."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from training.grammar.batches import IGNORED
from zici.chinese.grammar.spans import Kind, possible, span_odds

#: Where the outputs start, since few spans are errors. A span's odds sum two of them.
FIRST_BIAS = -3.2
#: A teacher's share in the loss.
TEACHER_SHARE = 0.85
_NEVER = -1e4


def _choices(outputs: Tensor) -> Tensor:
    """Log odds (token and kind, length) of the error that starts there. Length 0 is no error."""
    allowed = torch.from_numpy(possible(outputs.shape[1])).to(outputs.device)
    odds = span_odds(outputs.float()).masked_fill(~allowed, _NEVER)
    return functional.pad(odds, (1, 0)).flatten(0, 2)


def span_loss(outputs: Tensor, lengths: NDArray[np.int8], taught: Tensor | None = None) -> Tensor:
    """Cross entropy with the labels, and with a teacher's outputs where those are not all zero."""
    choices, wanted = _choices(outputs), torch.from_numpy(lengths).to(outputs.device).flatten()
    losses = functional.cross_entropy(choices, wanted.long(), reduction="none")
    if taught is not None:
        soft = functional.cross_entropy(choices, _choices(taught).softmax(1), reduction="none")
        losses = losses.lerp(soft, TEACHER_SHARE * taught.any(-1).repeat_interleave(len(Kind)))
    return losses[wanted != IGNORED].mean() * len(Kind)
