"""When checks run. They run on one worker thread, in slices, so the protocol never waits."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import TypeVar

from zici import Finding, ZiciError
from zici.checker import Check, load_models
from zici.settings import Settings
from zici_server.documents import Document
from zici_server.progress import Progress

DEBOUNCE_SECONDS = 0.1
#: Documents take turns of this length, and an edit waits for at most one turn of each.
SLICE_SECONDS = 0.02
#: A long check shows what it has found after this long, and again after each doubling of it.
FIRST_REPORT_SECONDS = 0.3

Result = TypeVar("Result")


def _advance(steps: Iterator[float]) -> float | None:
    """Work for one slice. Return the share done, or None at the end."""
    deadline = time.monotonic() + SLICE_SECONDS
    return next((share for share in steps if time.monotonic() > deadline), None)


class Scheduler:
    def __init__(
        self,
        settings_for: Callable[[Document], Settings],
        publish: Callable[[Document], None],
        complain: Callable[[str], None],
        progress: Callable[[Document], Progress],
    ) -> None:
        self._progress = progress
        self._settings_for, self._publish, self._complain = settings_for, publish, complain
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._loading: asyncio.Task[None] | None = None

    async def _work(self, job: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    def warm_up(self) -> None:
        self._loading = asyncio.create_task(self._load())

    async def _load(self) -> None:
        try:
            await self._work(load_models)
        except ZiciError as error:
            self._complain(str(error))

    def schedule(self, document: Document, delay: float = 0) -> None:
        """Check the document as it is now. Any check of an older version ends unpublished."""
        self.cancel(document.uri)
        self._tasks[document.uri] = asyncio.create_task(self._run(document, delay))

    def cancel(self, uri: str) -> None:
        if task := self._tasks.pop(uri, None):
            task.cancel()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    async def _run(self, document: Document, delay: float) -> None:
        await asyncio.sleep(delay)
        findings: list[Finding] = []
        try:
            findings = await self._check(document)
        except ZiciError as error:
            self._complain(str(error))
        except Exception as error:
            logging.getLogger(__name__).exception("checking %s failed", document.uri)
            self._complain(f"a check failed with {type(error).__name__}; see the server's log")
        document.findings = findings
        self._publish(document)

    async def _check(self, document: Document) -> list[Finding]:
        settings = document.settings = self._settings_for(document)
        if document.path and settings.excludes(document.path):
            return []
        if settings != document.checker.settings:
            await self._work(partial(document.checker.configure, settings))
        check = await self._work(partial(Check, document.checker, document.text, document.syntax))
        steps = check.steps(near=document.last_edit)
        began, report_after = time.monotonic(), FIRST_REPORT_SECONDS
        with closing(self._progress(document)) as progress:
            while (share := await self._work(partial(_advance, steps))) is not None:
                if (spent := time.monotonic() - began) > FIRST_REPORT_SECONDS:
                    progress.report(share)
                if spent > report_after:
                    report_after *= 2
                    if findings := await self._work(check.findings):
                        document.findings = findings
                        self._publish(document)
        return await self._work(check.findings)
