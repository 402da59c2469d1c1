"""When checks run. They run on one worker thread, in slices, so the protocol never waits."""

import asyncio
import gc
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from functools import partial
from typing import Protocol

from zici import Finding, ZiciError
from zici.engine import checks
from zici.engine.checker import Check
from zici.inference.encoders.cache import model_set
from zici.inference.models import ModelSet
from zici.messages import Message, about, internal_error
from zici.rules.page import WEB_PAGE
from zici.settings import Settings
from zici_server.documents import Document
from zici_server.loading import Loader
from zici_server.progress import Progress

DEBOUNCE_SECONDS = 0.1
#: Long checks take turns of this length, and an edit waits for at most one turn.
SLICE_SECONDS = 0.02
#: A check is long after this much work, or from the start if it has this many new sentences.
#: It then shows what it has found, and again after each doubling of the time.
LONG_SECONDS, LONG_SENTENCES = 0.3, 25
#: A directive is taken for mistyped, rather than half typed, after this long without an edit.
QUIET_SECONDS = 4.0


class Editor(Protocol):
    loader: Loader

    def settings_for(self, document: Document) -> Settings: ...
    def publish(self, document: Document) -> None: ...
    def complain(self, message: Message, uri: str = "") -> None: ...
    def warn(self, message: Message, uri: str) -> None: ...
    def progress_of(self, document: Document) -> Progress: ...


class _Job:
    """The worker's side of one check. It holds the text and settings as they were at its start."""

    def __init__(self, document: Document, models: ModelSet) -> None:
        self._models = models
        self._checker, self._settings = document.checker, document.settings
        self._text, self._syntax, self._near = document.text, document.syntax, document.last_edit
        self.check: Check | None = None
        self.share, self.seconds, self._report_after = 0.0, 0.0, LONG_SECONDS
        self.is_long = False

    def advance(self) -> list[Finding] | None:
        """Work for one slice. Return the findings at the end, or when some are due to be shown."""
        if not self.check:
            if (self._settings, self._models) != (self._checker.settings, self._checker.models):
                self._checker.configure(self._settings, self._models)
            self.check = Check(self._checker, self._text, self._syntax)
            self._steps = self.check.steps(self._near)
            if self.check.unchecked() >= LONG_SENTENCES:
                self._report_after = 0
        began = time.monotonic()
        late = (share for share in self._steps if time.monotonic() > began + SLICE_SECONDS)
        self.share = next(late, 1.0)
        # A slice that had to load a model does not make the check long.
        self.seconds += min(time.monotonic() - began, 3 * SLICE_SECONDS)
        if self.share < 1 and self.seconds < self._report_after:
            return None
        self._report_after, self.is_long = 2 * self.seconds, True
        return self.check.findings()


def _is_left_alone(document: Document) -> bool:
    """The page about the rules is full of mistakes, as examples."""
    path = document.path
    return path is not None and (path == WEB_PAGE or document.settings.excludes(path))


def _settle() -> None:
    """The libraries and models stay for good. Searching them for garbage would delay edits."""
    gc.collect()
    gc.freeze()


class Scheduler:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._worker = ThreadPoolExecutor(max_workers=1)
        #: Work that is not for a fresh edit waits here, so at most one slice is ahead of an edit.
        self._turn = asyncio.Lock()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._loading: asyncio.Task[None] | None = None

    async def _work[Result](self, job: Callable[[], Result], urgent: bool = False) -> Result:
        async with nullcontext() if urgent else self._turn:
            return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    def warm_up(self) -> None:
        self._loading = asyncio.create_task(self._load())

    async def _load(self) -> None:
        """A document that is already on its way goes first, and loads what it needs.

        The English models are quick to load, so they take no memory until English is met.
        """
        await asyncio.sleep(DEBOUNCE_SECONDS)
        try:
            for entry in checks.for_profile("default"):
                if entry.needs.search("字"):
                    await self._work(partial(checks.loaded, entry, model_set("bundled")))
            await self._work(_settle)
        except ZiciError as error:
            self._editor.complain(error.message)

    def schedule(self, document: Document, edited: bool = False) -> None:
        """Check the document as it is now. Any check of an older version ends unpublished."""
        self.cancel(document.uri)
        self._tasks[document.uri] = asyncio.create_task(self._run(document, edited))

    def cancel(self, uri: str) -> None:
        if task := self._tasks.pop(uri, None):
            task.cancel()

    def close(self) -> None:
        for task in filter(None, (self._loading, *self._tasks.values())):
            task.cancel()

    async def _run(self, document: Document, edited: bool) -> None:
        await asyncio.sleep(DEBOUNCE_SECONDS if edited else 0)
        findings: list[Finding] = []
        notice = None
        try:
            findings, notice = await self._check(document, edited)
        except ZiciError as error:
            self._editor.complain(error.message, document.uri)
        except Exception as error:
            logging.getLogger(__name__).exception("checking %s failed", document.uri)
            self._editor.complain(internal_error(error), document.uri)
        document.findings = findings
        self._editor.publish(document)
        await self._warn_once(document, notice)

    async def _warn_once(self, document: Document, notice: Message | None) -> None:
        """The next edit cancels the wait."""
        if notice and not document.was_warned:
            await asyncio.sleep(QUIET_SECONDS if document.was_edited else 0)
            self._editor.warn(about(document.name, notice), document.uri)
        document.was_warned = notice is not None

    async def _check(
        self, document: Document, edited: bool
    ) -> tuple[list[Finding], Message | None]:
        """The findings, and the check's notice."""
        document.settings = self._editor.settings_for(document)
        if _is_left_alone(document) or document.is_cell_of_other_code:
            return [], None
        job = _Job(document, self._editor.loader.usable(document.settings))
        with closing(self._editor.progress_of(document)) as progress:
            while True:
                findings = await self._work(job.advance, urgent=edited and not job.is_long)
                self._editor.loader.meet(document.checker.cache.languages, document.settings)
                if job.share == 1:
                    break
                if job.seconds > LONG_SECONDS:
                    progress.report(job.share)
                if findings is not None and (findings or edited):
                    document.findings = findings
                    self._editor.publish(document)
        assert job.check
        if job.check.problem:
            self._editor.complain(about(document.name, job.check.problem), document.uri)
        return findings or [], job.check.notice
