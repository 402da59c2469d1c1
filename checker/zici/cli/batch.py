"""The files that the command line names, each with its settings, and what goes wrong with them."""

import os
import sys
from argparse import Namespace
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path

from zici.cli.jobs import Checked, Job, results
from zici.cli.progress import Progress
from zici.cli.walk import STANDARD_INPUT, expand
from zici.errors import BinaryFileError, ModelError, SettingsError
from zici.files import located
from zici.inference.archives import model_folder
from zici.inference.encoders.cache import notice
from zici.prose import syntax_of
from zici.reports.terminal import tell
from zici.settings import Settings
from zici.settings.files import folder_settings

_OPTIONS = ("profile", "models", "sensitivity", "language")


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

    def settings_in(self, folder: Path) -> Settings:
        if folder not in self._settings:
            given = {k: v for k in _OPTIONS if (v := getattr(self._arguments, k, None)) is not None}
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
                settings = self.settings_in(file.parent)
            except (SettingsError, ModelError) as error:
                self.complain(str(error))
                continue
            if path == STANDARD_INPUT or not settings.excludes(file):
                size = os.path.getsize(path) if os.path.isfile(path) else 0
                syntax = arguments.syntax or syntax_of(file) or "text"
                yield Job(path, size, settings, syntax, arguments.encoding)
            elif path in arguments.paths and sys.stderr.isatty():
                self.complain(f"{path}: skipped: the settings exclude it", failure=False)

    def checked(self, jobs: list[Job] | None = None) -> Generator[Checked]:
        jobs = list(self._jobs()) if jobs is None else jobs
        progress = Progress(sum(job.size for job in jobs))
        with closing(progress), closing(results(jobs, progress)) as done:
            for job, result in zip(jobs, done, strict=True):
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
                named = job.data is not None or job.path in self._arguments.paths
                skipped = isinstance(result, BinaryFileError) and not named
                cause = getattr(result, "strerror", None) or result
                self.complain(f"{job.path}: {'skipped: ' * skipped}{cause}", not skipped)
