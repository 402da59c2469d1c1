"""Find the stale steps of the training graph, and build one."""

import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
import torch

from training.context import Context, Members
from training.trees import FittedRanker
from zici import ModelError
from zici.inference.archives import MANIFEST, write_archive
from zici.inference.manifest import Manifest

Thresholds = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Step:
    #: That of the one model file that it makes.
    name: str
    fit: Callable[[Context], Members]
    #: The model files that it is only valid with. `file/member` is one member of a file.
    models: tuple[str, ...] = ()
    #: The groups of the data folder that it reads.
    data: tuple[str, ...] = ()
    #: Chooses them on the dev sets, with the new file in place.
    thresholds: Callable[[Context], Thresholds] | None = None


def _why_stale(step: Step, context: Context, stale: dict[str, str]) -> str | None:
    """A step that needs just one member of a stale file waits to see whether that changes."""
    if waiting := [name for name in step.models if name in stale]:
        return f"{waiting[0]} is stale"
    try:
        manifest = Manifest.of(context.current(step.name, MANIFEST)[MANIFEST])
        changed = [m for m in step.models if manifest.models.get(m) != context.files.digest(m)]
    except ModelError, KeyError:
        return "it is missing or damaged, or a file that it needs is"
    changed += [
        group for group in step.data if manifest.data.get(group) != context.data.digest(group)
    ]
    if changed:
        return f"it was not fitted on today's {', '.join(changed)}"
    return "it has no thresholds" if step.thresholds and not manifest.thresholds else None


def plan(steps: Sequence[Step], context: Context) -> dict[str, str]:
    """The stale steps in order, each with the reason."""
    stale: dict[str, str] = {}
    for step in steps:
        if reason := _why_stale(step, context, stale):
            stale[step.name] = reason
    return stale


def build(step: Step, context: Context) -> None:
    random.seed(context.seed)
    np.random.seed(context.seed)
    torch.manual_seed(context.seed)
    members = step.fit(context)
    rankers = {name: value for name, value in members.items() if isinstance(value, FittedRanker)}
    members |= {name: ranker.graph for name, ranker in rankers.items()}
    manifest = Manifest(
        models={name: context.files.digest(name) for name in step.models},
        data={group: context.data.digest(group) for group in step.data},
        rankers={name: ranker.spec for name, ranker in rankers.items()},
    )

    def save(manifest: Manifest) -> None:
        write_archive(context.files.path(step.name), members | {MANIFEST: asdict(manifest)})
        context.reload()

    save(manifest)
    if step.thresholds:
        save(replace(manifest, thresholds=step.thresholds(context)))
    context.run(step.name).checkpoint.unlink(missing_ok=True)  # the next run is a new one
