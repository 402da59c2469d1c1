"""Other processes, which check whole files or a share of one file's sentences."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial

from zici.engine.checker import Check, Checker
from zici.engine.checks import flags_of
from zici.findings import Flag
from zici.inference.encoders.cache import model_set
from zici.pipeline.options import Options

#: Another process must load the models, which costs as much as checking about this much Chinese.
BYTES_PER_PROCESS = 40_000
#: Windows can wait on no more processes than this.
MOST_PROCESSES = 60
#: The most sentences that a worker is given at once.
LARGEST_SHARE = 64

_ignore_interrupts = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(usable, MOST_PROCESSES)


def processes_for(size: int) -> int:
    """How many are worth having for so many bytes of text."""
    return min(cores(), size // BYTES_PER_PROCESS)


class Workers:
    """Each starts when a task finds none idle. They are spawned, as Windows and macOS need."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._pool: Executor | None = None

    def submit[Result](self, task: Callable[..., Result], *arguments: object) -> Future[Result]:
        if not self._pool:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            self._pool = ProcessPoolExecutor(self._most, get_context("spawn"), _ignore_interrupts)
        handler = _ignore_interrupts()  # a new process inherits this while it starts
        try:
            return self._pool.submit(task, *arguments)
        finally:
            signal.signal(signal.SIGINT, handler)

    def close(self) -> None:
        if self._pool:
            from multiprocessing import active_children

            for child in active_children():
                child.terminate()
            self._pool.shutdown()


def _flags_of_each(sentences: list[str], models: str, options: Options) -> dict[str, list[Flag]]:
    chosen = model_set(models)
    return {sentence: flags_of(sentence, chosen, options) for sentence in sentences}


def shared_steps(check: Check, checker: Checker, workers: Workers) -> Iterator[float]:
    """The check's steps, while workers read its sentences from the other end.

    This process never waits for them. It checks whatever they have not returned when it gets there,
    so a worker that is slow, fails or is killed only costs time.
    """
    waiting, total = check.waiting(), check.unchecked()
    helpers = processes_for(len("".join(waiting).encode(errors="replace"))) - 1
    if helpers < 1:
        yield from check.steps()
        return
    running: list[Future[dict[str, list[Flag]]]] = []
    for _ in check.steps(document_first=True):
        for future in [future for future in running if future.done()]:
            running.remove(future)
            if not future.exception():
                checker.cache.add(future.result())
        # Each has its next share at hand. Shares shrink towards the end, where the two sides meet.
        while waiting and len(running) < 2 * helpers:
            size = min(check.unchecked() // (8 * helpers) + 1, LARGEST_SHARE)
            share = [sentence for sentence in waiting[-size:] if sentence not in checker.cache]
            del waiting[-size:]
            with suppress(BrokenExecutor, OSError):
                task = _flags_of_each, share, checker.settings.models, check.options
                running.append(workers.submit(*task))
        yield 1 - check.unchecked() / total
