"""The optimizers of a Bi-LSTM: Muon for its layers, and Adam for its tables and vectors."""

import torch

from training.bilstm.network import BiLSTM
from training.muon import Muon


def optimizers(model: BiLSTM, bfloat16: bool) -> list[torch.optim.Optimizer]:
    matrices, vectors = [], []
    for name, weight in model.named_parameters():
        if weight.ndim == 1 or name in ("tokens.weight", "detector.outputs.weight"):
            vectors.append(weight)
        elif name != "bigrams.weight":
            matrices.append(weight)
    return [
        Muon(matrices, lr=4e-3, weight_decay=0.03, bfloat16=bfloat16),
        torch.optim.AdamW(vectors, lr=8e-3, betas=(0.9, 0.98), weight_decay=0.02),
        torch.optim.SparseAdam([model.bigrams.weight], lr=1.5e-2, betas=(0.5, 0.99), eps=1e-7),
    ]
