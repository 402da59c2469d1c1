"""Train a tagger in two stages, as GECToR does: on generated errors, then with learners' own.

The learners' sentences are few, and a tagger overfits them after some passes. So they come last,
while the learning rate falls. A run that goes on from trained weights has only that stage.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from torch import Tensor, nn
from torch.optim import Optimizer

from training.context import Context
from training.grammar.batches import Batch, batched
from training.grammar.essays import Labelled
from training.grammar.mixes import Mixes
from training.loop import train

#: The first stage's share of the time. The last ends early once it has made its passes.
FIRST_SHARE = 0.65
#: The last stage's learning rate, against the first's.
LAST_RATE = 0.6
#: In the last stage, generated examples for each of a learner's sentences.
EDITED = 1.5
#: So many sentences are read to learn how long a pass is.
_SAMPLE = 2000


def train_in_stages[Prepared](
    context: Context,
    name: str,
    trained: nn.Module,
    optimizers: Callable[[], list[Optimizer]],
    prepare: Callable[[Batch], Prepared],
    loss_of: Callable[[Batch, Prepared], Tensor],
    passes: float,
    batches_per_step: int = 1,
) -> None:
    """`prepare` is the work on a batch that needs no network, which worker processes can do."""
    mixes, run, edited = Mixes(context), context.run(name), context.options.edited or EDITED
    tokens_read = 0

    def counted_loss(both: tuple[Batch, Prepared]) -> Tensor:
        nonlocal tokens_read
        tokens_read += sum(map(len, both[0].written))
        return loss_of(*both)

    def stage(mix: Callable[[Random], Iterator[Labelled]], **changes: Any) -> None:
        own = replace(run, **changes)

        def batches(seed: int) -> Iterator[tuple[Batch, Prepared]]:
            chance = Random(f"{own.checkpoint.name} {seed}")
            for batch in batched(mix(chance), mixes.vocabulary, run.batch_scale, chance):
                yield batch, prepare(batch)

        train(trained, optimizers(), counted_loss, batches, own, batches_per_step, clip=1.0)

    def with_learners(chance: Random) -> Iterator[Labelled]:
        return mixes.with_learners(chance, edited)

    if not context.options.fresh:
        stage(with_learners)
        return

    first = run.checkpoint.with_stem(f"{name}-generated")
    first_minutes, resumed = FIRST_SHARE * run.minutes, first.exists()
    stage(mixes.generated, checkpoint=first, minutes=first_minutes)

    minutes = run.minutes - first_minutes
    if not resumed:  # or else the speed is unknown
        sample = list(islice(with_learners(Random(run.seed)), _SAMPLE))
        real = sum(sentence.source in mixes.sets for sentence in sample)
        pass_tokens = mixes.pass_length * sum(len(sentence.text) + 2 for sentence in sample) / real
        pass_minutes = first_minutes * pass_tokens / tokens_read
        minutes = min(minutes, passes * pass_minutes)
        print(f"Read {tokens_read:,} tokens. Next come {minutes / pass_minutes:.1f} passes.")
    stage(with_learners, minutes=minutes, rate=LAST_RATE * run.rate)
    first.unlink()  # the runner removes the last stage's
