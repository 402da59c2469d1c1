"""The files that the command line names, each with its settings, and what goes wrong with them."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path

from zici.cli.console import Console
from zici.cli.jobs import Job, results
from zici.cli.progress import Progress
from zici.cli.walk import STANDARD_INPUT, files_in, matches
from zici.documents.opening import has_parts, is_word
from zici.errors import BinaryFileError, ModelError, SettingsError, cause_of
from zici.inference.encoders.cache import model_set, notice
from zici.messages import Message, about
from zici.reports.checked import Checked
from zici.reports.recognition import is_report
from zici.settings import Settings
from zici.settings.files import OWN_NAMES, located, project_file, project_settings

_OPTIONS = ("profile", "models", "sensitivity", "language")
_SKIPPED = Message("skipped: {cause}", "已跳过：{cause}")
_EXCLUDED = Message("the settings exclude it", "设置中排除了它")
_REPORT = Message("it is a report of zici's", "这是 zici 的报告")
_LINK = Message(
    "it is a link to a folder; name it to check it", "这是指向文件夹的链接；如需检查请直接指定"
)
#: While a document is open, Word keeps its user's name beside it in a file that starts like this.
_LOCK_PREFIX = "~$"
_LOCK = Message("it is Word's lock on an open document", "这是 Word 为已打开的文档生成的锁文件")
_SECOND_OPINION = Message(
    "for more accurate findings, add the second opinion with `zici models install`",
    "运行 `zici models install` 安装复核模型，检查会更准确",
)


class Batch:
    """The files of one command."""

    def __init__(self, arguments: Namespace, console: Console) -> None:
        self._arguments, self._console = arguments, console
        self._by_folder: dict[Path, Settings] = {}
        self._by_project: dict[Path | None, Settings] = {}
        #: How many files of each type were found in folders, and are in no format that zici knows.
        self.unknown: Counter[str] = Counter()

    def settings_in(self, folder: Path) -> Settings:
        if folder not in self._by_folder:
            self._by_folder[folder] = self._settings_of(project_file(folder))
        return self._by_folder[folder]

    def _settings_of(self, project: Path | None) -> Settings:
        if project not in self._by_project:
            options = {name: getattr(self._arguments, name, None) for name in _OPTIONS}
            given = {name: value for name, value in options.items() if value is not None}
            self._by_project[project] = project_settings(project).updated(given, "the command line")
            if message := notice(self._by_project[project].models):
                self._console.tell(message)
        return self._by_project[project]

    def _paths(self) -> dict[str, bool]:
        """Each file, with whether it was asked for by name."""
        paths: dict[str, bool] = {}
        for path in (path for name in self._arguments.paths for path in matches(name)):
            if path != STANDARD_INPUT and os.path.isdir(path):
                for file in files_in(path, self._console.fail):
                    paths.setdefault(file, False)
            else:
                paths[path] = True
        return paths

    def _skip(self, path: str, cause: Message) -> None:
        self._console.tell(about(path, _SKIPPED.filled(cause=cause)))

    def _job(self, path: str, named: bool) -> Job | None:
        file, arguments = located(path), self._arguments
        settings = self.settings_in(file.parent)
        if path == STANDARD_INPUT:
            return Job(path, 0, settings, arguments.syntax or "text", arguments.encoding)
        syntax = "text" if has_parts(path) else settings.syntax_of(file)
        if settings.excludes(file):
            if named:
                self._skip(path, _EXCLUDED)
        elif os.path.isdir(path):
            self._skip(path, _LINK)
        elif is_word(path) and file.name.startswith(_LOCK_PREFIX):
            if named:
                self._skip(path, _LOCK)
        elif not named and not syntax:
            if not file.name.startswith(".") and not OWN_NAMES.fullmatch(file.name):
                # Such as CMakeLists.txt, whose suffix alone would mislead.
                by_name = not file.suffix or file.suffix.lower() == ".txt"
                self.unknown[file.name if by_name else file.suffix.lower()] += 1
        elif os.path.isfile(path) and is_report(file):
            if named:
                self._skip(path, _REPORT)
        # A pipe in a folder would never end. A file that cannot be examined is reported when read.
        elif named or os.path.isfile(path) or not os.path.exists(path):
            size = os.path.getsize(path) if os.path.isfile(path) else 0
            return Job(path, size, settings, arguments.syntax or syntax, arguments.encoding, named)
        return None

    def jobs(self, wanted: Callable[[str], bool] = lambda path: True) -> Iterator[Job]:
        for path, named in self._paths().items():
            try:
                if wanted(path) and (job := self._job(path, named)):
                    yield job
            except (SettingsError, ModelError) as error:
                self._console.fail(error.message)

    def suggest_second_opinion(self) -> None:
        """To a person at a terminal, unless they chose the bundled models or were already told."""
        automatic = any(settings.models == "auto" for settings in self._by_project.values())
        if automatic and sys.stderr.isatty() and not (model_set("auto").encoders or notice("auto")):
            self._console.tell(_SECOND_OPINION)

    def checked(self, jobs: list[Job]) -> Generator[Checked]:
        progress = Progress(sum(job.size for job in jobs))
        cached = not self._arguments.no_cache
        with closing(progress), closing(results(jobs, progress, cached)) as done:
            for job, result in zip(jobs, done, strict=True):
                progress.finished(job.size)
                if (
                    not isinstance(result, Checked)
                    or result.findings
                    or result.problem
                    or result.notice
                ):
                    progress.clear()
                if isinstance(result, Checked):
                    if result.problem:
                        self._console.fail(about(job.path, result.problem))
                    if result.notice:
                        self._console.tell(about(job.path, result.notice))
                    yield result
                elif isinstance(result, ModelError):
                    self._console.fail(result.message)
                    return
                elif isinstance(result, BinaryFileError) and not job.named:
                    self._skip(job.path, result.message)
                else:
                    self._console.fail(about(job.path, cause_of(result)))
