"""Check texts in order, on all cores if there is enough of them."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from zici.cli.progress import Progress
from zici.cli.walk import STANDARD_INPUT
from zici.engine.checker import Check, Checker
from zici.errors import ZiciError
from zici.files import decoded, read_bytes
from zici.findings import Finding
from zici.settings import Settings

#: Another process must load the models, which costs as much as checking about this much Chinese.
BYTES_PER_PROCESS = 40_000
#: Windows can wait on no more processes than this.
MOST_PROCESSES = 60


class Job(NamedTuple):
    path: str
    size: int
    settings: Settings
    syntax: str
    encoding: str
    #: What to check, if not the file.
    data: bytes | None = None


class Checked(NamedTuple):
    path: str
    settings: Settings
    data: bytes
    text: str
    findings: list[Finding]
    problem: str


def read_input(path: str) -> bytes:
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else open(path, "rb") as file:
        return read_bytes(file)


def _check(job: Job, advance: Callable[[float], None] | None = None) -> Checked | Exception:
    """Failures are returned, so that one file's does not end a pool's other work."""
    try:
        data = read_input(job.path) if job.data is None else job.data
        text = decoded(data, job.encoding)
        check = Check(Checker(job.settings), text, job.syntax)
        for share in check.steps():
            if advance:
                advance(share * job.size)
        return Checked(job.path, job.settings, data, text, check.findings(), check.problem)
    except (OSError, ZiciError) as error:
        return error


def _check_all(jobs: list[Job]) -> list[Checked | Exception]:
    return list(map(_check, jobs))


def results(jobs: list[Job], progress: Progress) -> Generator[Checked | Exception]:
    total = sum(job.size for job in jobs)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    processes = min(cores, len(jobs), total // BYTES_PER_PROCESS, MOST_PROCESSES)
    if processes < 2 or any(job.path == STANDARD_INPUT for job in jobs):
        yield from map(partial(_check, advance=progress.within), jobs)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    ignore_interrupts = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    step = min(len(jobs) // (8 * processes) + 1, 32)
    with ProcessPoolExecutor(processes, get_context("spawn"), ignore_interrupts) as pool:
        try:
            handler = ignore_interrupts()  # the processes inherit this while they start
            parts = deque(
                pool.submit(_check_all, jobs[at : at + step]) for at in range(0, len(jobs), step)
            )
            signal.signal(signal.SIGINT, handler)
            while parts:
                yield from parts.popleft().result()
        except BrokenExecutor as error:
            raise ZiciError("a checking process was killed, perhaps for lack of memory") from error
        finally:
            for child in active_children():
                child.terminate()
