"""The training loop. It runs for a set time, with a checkpoint to resume from."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset, get_worker_info
from tqdm import tqdm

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
    #: Processes that make batches. With none, the loop makes its own.
    workers: int = 0
    #: A factor on the size of a batch.
    batch_scale: int = 1
    #: It ends after so many steps, if that is sooner.
    steps: float = math.inf


class _Batches[Batch](IterableDataset[Batch]):
    """Each worker draws from a seed of its own."""

    def __init__(self, batches: Callable[[int], Iterator[Batch]], seed: int) -> None:
        self._batches, self._seed = batches, seed

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        return self._batches(self._seed * worker.num_workers + worker.id if worker else self._seed)


def _unchanged[Batch](batch: Batch) -> Batch:
    return batch


def _stream[Batch](
    batches: Callable[[int], Iterator[Batch]], seed: int, workers: int
) -> Iterator[Batch]:
    loader = DataLoader(
        _Batches(batches, seed),
        batch_size=None,
        collate_fn=_unchanged,
        num_workers=workers,
        prefetch_factor=8 if workers else None,
        multiprocessing_context="fork" if workers else None,
    )
    return iter(loader)


def train[Batch](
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

    stream = islice(_stream(batches, seed, run.workers), step * batches_per_step, None)
    # A GPU runs LSTMs in float16 even under bfloat16, and there small gradients would vanish.
    scaler = torch.GradScaler(DEVICE.type, 1024, enabled=DEVICE.type == "cuda" and run.bfloat16)
    seconds, began, saved_at, average = run.minutes * 60, time.monotonic() - spent, spent, 0.0
    with tqdm(total=round(seconds), initial=int(spent), unit="s", desc=run.checkpoint.stem) as bar:
        while (done := max(spent / seconds, step / run.steps)) < 1:
            step += 1
            losses = []
            for batch in islice(stream, batches_per_step):
                with torch.autocast(DEVICE.type, torch.bfloat16, enabled=run.bfloat16):
                    loss = loss_of(batch) / batches_per_step
                torch.autograd.backward(scaler.scale(loss))
                losses.append(loss.detach())
            if clip:
                for optimizer in optimizers:
                    scaler.unscale_(optimizer)
                nn.utils.clip_grad_norm_(trained.parameters(), clip)
            scale = min(step / WARM_UP_STEPS, 1.0, (1 - done) / COOL_DOWN)
            for optimizer, peak in zip(optimizers, rates, strict=True):
                optimizer.param_groups[0]["lr"] = peak * scale
                scaler.step(optimizer)
                optimizer.zero_grad()
            scaler.update()
            total, spent = float(sum(losses)), time.monotonic() - began
            average += (total - average) * 0.03 if average else total
            bar.set_postfix(step=step, loss=f"{average:.3f}", refresh=False)
            bar.update(int(min(spent, seconds)) - bar.n)
            if spent - saved_at > SAVE_SECONDS or spent >= seconds or step >= run.steps:
                save()
                saved_at = spent
