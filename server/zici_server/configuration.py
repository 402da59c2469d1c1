"""Each document's settings, from files and from the editor, and noticing when the files change."""

import asyncio
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from zici import SettingsError
from zici.settings import Settings
from zici.settings.files import candidate_files, personal_file, project_file, with_file
from zici.settings.folders import cache_folder

#: Few editors watch files outside the workspace, and Neovim on Linux watches none. A look at
#: these few paths costs microseconds.
LOOK_SECONDS = 1.0


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Configuration:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self._complain = complain
        self.language = "en"
        #: The editor's initialization options, and its current settings.
        self.initial: Any = None
        self.current: Any = None
        self._stamps: dict[Path, tuple[int, int] | None] = {}

    def settings(self, folder: Path | None, root: Path | None) -> Settings:
        """Personal, then project, then editor. A faulty source is reported and left out."""
        for path in self._paths([folder]) - self._stamps.keys():
            self._stamps[path] = _stamp(path)
        sources: list[Callable[[Settings], Settings]] = [
            lambda below: with_file(below, personal_file()),
            lambda below: with_file(below, folder and project_file(folder)),
            lambda below: below.updated(self.initial or {}, "the editor's settings", root),
            lambda below: below.updated(self.current or {}, "the editor's settings", root),
        ]
        settings = Settings(language=self.language)
        for source in sources:
            try:
                settings = source(settings)
            except SettingsError as error:
                self._complain(str(error))
        return settings

    @staticmethod
    def _paths(folders: Iterable[Path | None]) -> set[Path]:
        """The cache is among them, because installing the second opinion changes the default."""
        return {cache_folder()}.union(*map(candidate_files, set(folders)))

    async def watch(self, changed: Callable[[], None]) -> None:
        """Call `changed` when a file that some settings were looked for in changes or appears."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if any(_stamp(path) != stamp for path, stamp in self._stamps.items()):
                self._stamps = {}
                changed()

    def keep(self, folders: Iterable[Path | None]) -> None:
        """Stop looking at files that no open document depends on."""
        wanted = self._paths(folders)
        self._stamps = {path: stamp for path, stamp in self._stamps.items() if path in wanted}
