"""Check the files that the command line names, in order, on all cores if there is enough text."""

import os
import signal
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from zici.archives import model_folder
from zici.checker import Check, Checker
from zici.cli.progress import Progress
from zici.cli.terminal import tell
from zici.cli.walk import STANDARD_INPUT, expand
from zici.errors import BinaryFileError, ModelError, SettingsError, ZiciError
from zici.files import decoded, located, read_bytes
from zici.findings import Finding
from zici.opinion.cache import notice
from zici.prose import syntax_of
from zici.settings import Settings
from zici.settings_files import folder_settings

#: Another process must load the models, which costs as much as checking about this much Chinese.
BYTES_PER_PROCESS = 40_000
#: Windows can wait on no more processes than this.
MOST_PROCESSES = 60
_OPTIONS = ("profile", "models", "sensitivity", "language")


class Job(NamedTuple):
    path: str
    size: int
    settings: Settings
    syntax: str
    encoding: str


class Checked(NamedTuple):
    path: str
    settings: Settings
    data: bytes
    text: str
    findings: list[Finding]
    problem: str


def _check(job: Job, advance: Callable[[float], None] | None = None) -> Checked | Exception:
    """Failures are returned, so that one file's does not end a pool's other work."""
    try:
        piped = job.path == STANDARD_INPUT
        with nullcontext(sys.stdin.buffer) if piped else open(job.path, "rb") as file:
            data = read_bytes(file)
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


def _results(jobs: list[Job], progress: Progress) -> Generator[Checked | Exception]:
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


class Batch:
    """The files of one command. Each problem is told once, and is kept in `failures`."""

    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self._settings: dict[Path, Settings] = {}
        self._told: set[str] = set()
        self.failures: list[str] = []

    def complain(self, message: str, failure: bool = True) -> None:
        if message not in self._told:
            self._told.add(message)
            self.failures += [message] * failure
            tell(message)

    def _settings_in(self, folder: Path) -> Settings:
        if folder not in self._settings:
            given = {k: v for k in _OPTIONS if (v := getattr(self._arguments, k)) is not None}
            self._settings[folder] = folder_settings(folder).updated(given, "the command line")
            if message := notice(model_folder(), self._settings[folder].models):
                self.complain(message, failure=False)
        return self._settings[folder]

    def _jobs(self) -> Iterator[Job]:
        def unreadable(error: OSError) -> None:
            self.complain(f"{error.filename}: {error.strerror}")

        arguments = self._arguments
        for path in dict.fromkeys(p for name in arguments.paths for p in expand(name, unreadable)):
            try:
                file = located(path)
                settings = self._settings_in(file.parent)
            except (SettingsError, ModelError) as error:
                self.complain(str(error))
                continue
            if path == STANDARD_INPUT or not settings.excludes(file):
                size = os.path.getsize(path) if os.path.isfile(path) else 0
                syntax = arguments.syntax or syntax_of(file) or "text"
                yield Job(path, size, settings, syntax, arguments.encoding)
            elif path in arguments.paths and sys.stderr.isatty():
                self.complain(f"{path}: skipped: the settings exclude it", failure=False)

    def checked(self) -> Generator[Checked]:
        jobs = list(self._jobs())
        progress = Progress(sum(job.size for job in jobs))
        with closing(progress), closing(_results(jobs, progress)) as results:
            for job, result in zip(jobs, results, strict=True):
                progress.finished(job.size)
                if isinstance(result, Checked):
                    if result.findings or result.problem:
                        progress.clear()
                    if result.problem:
                        self.complain(f"{job.path}: {result.problem}")
                    yield result
                    continue
                progress.clear()
                if isinstance(result, ModelError):
                    self.complain(str(result))
                    return
                named = job.path in self._arguments.paths
                skipped = isinstance(result, BinaryFileError) and not named
                cause = getattr(result, "strerror", None) or result
                self.complain(f"{job.path}: {'skipped: ' * skipped}{cause}", not skipped)
