"""The Muon optimiser, in the precision that the processor is fast at. PyTorch's own needs bfloat16."""

from __future__ import annotations

import torch
from torch import Tensor

MOMENTUM = 0.95
WEIGHT_DECAY = 0.03
NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)  # Jordan's coefficients, which trade precision for speed.
ITERATIONS = 3


class Muon:
    def __init__(self, matrices: list[Tensor], precision: torch.dtype) -> None:
        self.matrices = matrices
        self.velocities = [torch.zeros_like(matrix) for matrix in matrices]
        self.precision = precision

    def orthogonalised(self, update: Tensor) -> Tensor:
        if update.shape[0] > update.shape[1]:
            return self.orthogonalised(update.T).T
        linear, cubic, quintic = NEWTON_SCHULZ
        x = (update / (update.norm() + 1e-7)).to(self.precision)
        for _ in range(ITERATIONS):
            gram = x @ x.T
            x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), x, beta=linear)
        result: Tensor = x
        return result

    def step(self, rate: float) -> None:
        for matrix, velocity in zip(self.matrices, self.velocities, strict=True):
            assert matrix.grad is not None
            velocity.lerp_(matrix.grad, 1 - MOMENTUM)
            update = self.orthogonalised(matrix.grad.lerp(velocity, MOMENTUM))
            # This scale gives the update the size that Adam's would have.
            matrix.data.mul_(1 - rate * WEIGHT_DECAY).sub_(update, alpha=0.2 * rate * max(matrix.shape) ** 0.5)
            matrix.grad = None
