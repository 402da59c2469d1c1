"""The training loop. It runs for a set time, with a checkpoint to resume from."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

Batch = TypeVar("Batch")

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
WARM_UP_STEPS = 40
#: The learning rate falls to zero over this last share of the time.
COOL_DOWN = 0.8
SAVE_SECONDS = 120


@dataclass(frozen=True)
class Run:
    checkpoint: Path
    #: In all, counting those in the checkpoint.
    minutes: float
    #: A factor on the learning rates.
    rate: float = 1.0
    bfloat16: bool = False
    seed: int = 0


def train(
    trained: nn.Module,
    optimizers: list[torch.optim.Optimizer],
    loss_of: Callable[[Batch], Tensor],
    batches: Callable[[int], Iterator[Batch]],
    run: Run,
    batches_per_step: int = 1,
    clip: float | None = None,
    **saved_too: object,
) -> None:
    """`batches` takes a seed, `clip` bounds the gradient, and `saved_too` joins the checkpoint."""
    rates = [run.rate * optimizer.defaults["lr"] for optimizer in optimizers]
    step, spent, seed = 0, 0.0, run.seed
    if run.checkpoint.exists():
        print(f"Resuming from {run.checkpoint}")
        saved = torch.load(run.checkpoint, map_location=DEVICE)
        step, spent, seed = saved["progress"]
        trained.load_state_dict(saved["model"])
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)

    def save() -> None:
        run.checkpoint.parent.mkdir(parents=True, exist_ok=True)
        partial = run.checkpoint.with_suffix(".partial")
        state = {
            "model": trained.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in optimizers],
            "progress": (step, spent, seed),
        }
        torch.save(state | saved_too, partial)
        partial.replace(run.checkpoint)

    stream = islice(batches(seed), step * batches_per_step, None)
    seconds, began, saved_at, average = run.minutes * 60, time.monotonic() - spent, spent, 0.0
    with tqdm(total=round(seconds), initial=int(spent), unit="s", desc=run.checkpoint.stem) as bar:
        while spent < seconds:
            step += 1
            total = 0.0
            for batch in islice(stream, batches_per_step):
                with torch.autocast(DEVICE.type, torch.bfloat16, enabled=run.bfloat16):
                    loss = loss_of(batch) / batches_per_step
                torch.autograd.backward(loss)
                total += loss.item()
            if clip:
                nn.utils.clip_grad_norm_(trained.parameters(), clip)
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
