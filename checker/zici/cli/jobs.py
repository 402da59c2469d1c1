"""Check texts in order, on all cores if there is enough of them."""

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, nullcontext, suppress
from typing import NamedTuple

from zici.cli.progress import Progress
from zici.cli.saved_flags import SavedFlags
from zici.cli.store import Store
from zici.cli.walk import STANDARD_INPUT
from zici.cli.workers import BYTES_PER_PROCESS, Workers, cores, processes_for, shared_steps
from zici.documents.opening import read_file
from zici.engine.checker import Checker
from zici.errors import ModelError, ZiciError
from zici.files import FileCheck
from zici.messages import Message
from zici.pipeline.document import Placed
from zici.reports.checked import Checked
from zici.settings import Settings
from zici.settings.folders import cache_folder

#: A file with more than this share of the text would leave cores idle, so all work on it.
LARGE_SHARE = 1 / 4

_KILLED = Message(
    "a checking process was killed, perhaps for lack of memory", "检查进程被终止，可能是内存不足"
)


class Job(NamedTuple):
    path: str
    size: int
    settings: Settings
    #: None if the format is unknown. The file is then read as plain text.
    syntax: str | None
    encoding: str | None
    #: Whether the user asked for it by name, and not just for its folder.
    named: bool = True
    #: What to check, if not the file.
    data: bytes | None = None


Result = Checked | OSError | ZiciError


def read_input(path: str) -> bytes:
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else open(path, "rb") as file:
        return read_file(path, file)


class _Runner:
    """Checks one job after another in this process."""

    def __init__(self, cached: bool, workers: Workers | None = None) -> None:
        self._checker, self._workers = Checker(models="bundled"), workers
        self._store = Store(cache_folder() / "results" / "flags.sqlite3") if cached else None

    def _fresh(self, check: FileCheck, advance: Callable[[float], None]) -> list[Placed]:
        workers = self._workers
        for share in shared_steps(check, self._checker, workers) if workers else check.steps():
            advance(share)
        return check.flags()

    def _flags(self, check: FileCheck, advance: Callable[[float], None]) -> list[Placed]:
        """Those that an earlier run saved are not looked for again."""
        saved, cache = None, self._checker.cache
        with suppress(ModelError, OSError):  # a damaged model is reported if it is needed
            saved = SavedFlags(self._store, self._checker, check) if self._store else None
        if not saved:
            return self._fresh(check, advance)
        if (flags := saved.of_text()) is None:
            cache.add(saved.of_sentences(check.waiting()))
            new, flags = check.waiting(), self._fresh(check, advance)
            saved.keep(cache.among(new), None if check.problem else flags)
        return flags

    def result(self, job: Job, advance: Callable[[float], None] = lambda size: None) -> Result:
        """Failures are returned, so that one file's does not end a pool's other work."""
        try:
            data = read_input(job.path) if job.data is None else job.data
            if self._checker.settings is not job.settings:
                self._checker.configure(job.settings)
            check = FileCheck(job.path, data, self._checker, job.syntax, job.encoding)
            return check.checked(self._flags(check, lambda share: advance(share * job.size)))
        except (OSError, ZiciError) as error:
            return error

    def close(self) -> None:
        if self._store:
            self._store.close()


def _check_all(jobs: list[Job], cached: bool) -> list[Result]:
    with closing(_Runner(cached)) as runner:
        return list(map(runner.result, jobs))


def _from_workers(
    jobs: list[Job], cached: bool, workers: Workers, processes: int
) -> Iterator[Result]:
    """The work starts at once, and not when the first result is asked for."""
    step = min(len(jobs) // (8 * processes) + 1, 32)
    parts = deque(
        workers.submit(_check_all, jobs[at : at + step], cached) for at in range(0, len(jobs), step)
    )
    return (result for _ in range(len(parts)) for result in parts.popleft().result())


def results(jobs: list[Job], progress: Progress, cached: bool) -> Generator[Result]:
    """Workers take small files whole. This process takes the large, and shares their sentences."""
    large = max(LARGE_SHARE * sum(job.size for job in jobs), 2 * BYTES_PER_PROCESS)

    def is_small(job: Job) -> bool:
        return job.size < large and job.path != STANDARD_INPUT

    small = list(filter(is_small, jobs))
    processes = min(processes_for(sum(job.size for job in small)), len(small))
    # The size of a Word file or of standard input does not tell how much text it has.
    most = processes if len(small) == len(jobs) and processes > 1 else max(processes, cores() - 1)
    with closing(Workers(most)) as workers, closing(_Runner(cached, workers)) as runner:
        try:
            done = _from_workers(small, cached, workers, processes) if processes > 1 else None
            for job in jobs:
                yield next(done) if done and is_small(job) else runner.result(job, progress.within)
        except BrokenExecutor as error:
            raise ZiciError(_KILLED) from error
