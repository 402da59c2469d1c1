"""The Muon optimizer: momentum, with each update made nearly orthogonal.

torch's own does this in bfloat16, which takes ten seconds a step on a processor without it.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

#: The coefficients of the Newton-Schulz iteration, and how often it is applied.
A, B, C, ITERATIONS = 3.4445, -4.7750, 2.0315, 5


def orthogonalised(matrix: Tensor, precision: torch.dtype) -> Tensor:
    """The matrix with all its singular values near one."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T, precision).T
    result: Tensor = (matrix / matrix.norm().clamp(min=1e-7)).to(precision)
    for _ in range(ITERATIONS):
        gram = result @ result.T
        result = A * result + (B * gram + C * gram @ gram) @ result
    return result


class Muon(torch.optim.Optimizer):
    def __init__(
        self, matrices: Iterable[Tensor], lr: float, weight_decay: float, bfloat16: bool
    ) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay, "momentum": 0.9})
        self._precision = torch.bfloat16 if bfloat16 else torch.float32

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for matrix in group["params"]:
                average = self.state[matrix].setdefault("average", torch.zeros_like(matrix))
                average.lerp_(matrix.grad, 1 - group["momentum"])
                nesterov = matrix.grad.lerp(average, group["momentum"])
                # This gives an update the size of AdamW's, so that both take the same rates.
                size = 0.2 * max(matrix.shape) ** 0.5
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(orthogonalised(nesterov, self._precision), alpha=group["lr"] * size)
