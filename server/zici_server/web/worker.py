"""The one thread that checks. Requests take turns on it, so a long text holds up no other."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from zici_server.scheduler import SLICE_SECONDS

#: Its queue is first in, first out, and each request has one job in it at a time.
_THREAD = ThreadPoolExecutor(max_workers=1)


async def in_turn[Result](job: Callable[[], Result]) -> Result:
    return await asyncio.wrap_future(_THREAD.submit(job))


async def in_slices(steps: Iterator[float]) -> AsyncIterator[float]:
    """Take the steps of a check, and yield the share done after each turn but the last."""

    def one_slice() -> float | None:
        deadline = time.monotonic() + SLICE_SECONDS
        return next((share for share in steps if time.monotonic() > deadline), None)

    while (share := await in_turn(one_slice)) is not None:
        yield share


def give_way() -> None:
    """On another thread, wait until the jobs that are queued here have had their turn."""
    _THREAD.submit(lambda: None).result()
