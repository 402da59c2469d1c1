"""Train the Bi-LSTM for a set time, with a checkpoint to resume from."""

import secrets
import time
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import torch
from torch.nn import functional
from tqdm import tqdm

from training.chinese.batches import batches
from training.chinese.corpus import Corpus
from training.chinese.network import BiLSTM, Size

BATCHES_PER_STEP = 4
WARM_UP_STEPS = 40
#: The learning rate falls to zero over this last share of the time.
COOL_DOWN = 0.8
SAVE_SECONDS = 120


def _optimizers(model: BiLSTM) -> list[torch.optim.Optimizer]:
    tables = (model.characters.weight, model.bigrams.weight)
    others = [p for p in model.parameters() if all(p is not table for table in tables)]
    matrices = [p for p in others if p.ndim == 2]
    vectors = [model.characters.weight, *(p for p in others if p.ndim == 1)]
    return [
        torch.optim.Muon(matrices, 4e-3, 0.03, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(vectors, lr=8e-3, betas=(0.9, 0.98), weight_decay=0.02),
        torch.optim.SparseAdam([model.bigrams.weight], lr=1.5e-2, betas=(0.5, 0.99), eps=1e-7),
    ]


def read_checkpoint(path: Path) -> BiLSTM:
    saved = torch.load(path, map_location="cpu")
    model = BiLSTM(Size(**saved["size"]))
    model.load_state_dict(saved["model"])
    return model


def fit(
    model: BiLSTM, corpus: Corpus, minutes: float, rate: float, checkpoint: Path, bfloat16: bool
) -> None:
    """Train until `minutes` have been spent in all, counting those in the checkpoint."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    optimizers = _optimizers(model.to(device))
    rates = [rate * optimizer.defaults["lr"] for optimizer in optimizers]
    step, spent, seed = 0, 0.0, secrets.randbits(32)
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        step, spent, seed = saved["progress"]
        model.load_state_dict(saved["model"])
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)

    def save() -> None:
        partial = checkpoint.with_suffix(".partial")
        torch.save(
            {
                "size": asdict(model.size),
                "model": model.state_dict(),
                "optimizers": [optimizer.state_dict() for optimizer in optimizers],
                "progress": (step, spent, seed),
            },
            partial,
        )
        partial.replace(checkpoint)

    stream = islice(batches(corpus, seed), step * BATCHES_PER_STEP, None)
    seconds, began, saved_at, average = minutes * 60, time.monotonic() - spent, spent, 0.0
    with tqdm(total=round(seconds), initial=int(spent), unit="s", desc="Bi-LSTM") as bar:
        while spent < seconds:
            step += 1
            total = 0.0
            for batch in islice(stream, BATCHES_PER_STEP):
                ids = torch.from_numpy(batch).to(device)
                with torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
                    logits = model(ids)
                loss = functional.cross_entropy(logits.flatten(0, 1), ids[1:-1].flatten())
                torch.autograd.backward(loss / BATCHES_PER_STEP)
                total += loss.item() / BATCHES_PER_STEP
            scale = min(step / WARM_UP_STEPS, 1.0, (1 - spent / seconds) / COOL_DOWN)
            for optimizer, peak in zip(optimizers, rates, strict=True):
                optimizer.param_groups[0]["lr"] = peak * scale
                optimizer.step()
                optimizer.zero_grad()
            spent = time.monotonic() - began
            average += (total - average) * 0.03 if average else total
            bar.set_postfix(step=step, loss=f"{average:.3f}", refresh=False)
            bar.update(int(min(spent, seconds)) - bar.n)
            if spent - saved_at > SAVE_SECONDS or spent >= seconds:
                save()
                saved_at = spent
    model.cpu()
