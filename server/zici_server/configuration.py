"""Each document's settings, from files and from the editor, and noticing when the files change."""

import asyncio
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from zici import SettingsError
from zici.messages import Message
from zici.settings import Settings
from zici.settings.files import candidate_files, personal_file, project_file, with_file
from zici.settings.folders import cache_folder

#: Few editors watch files outside the workspace, and Neovim on Linux watches none. A look at
#: these few paths costs microseconds.
LOOK_SECONDS = 1.0
_EDITOR = Message("the editor's settings", "编辑器的设置")


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _paths(folders: Iterable[Path | None]) -> set[Path]:
    """The cache is among them, because installing the second opinion changes the default."""
    return {cache_folder()}.union(*map(candidate_files, folders))


class Configuration:
    def __init__(self) -> None:
        self.language = "en"
        #: The editor's initialization options, and its current settings.
        self.initial: Any = None
        self.current: Any = None
        #: What stands for `current` in the workspace's folders that have their own.
        self.by_root: dict[Path | None, Any] = {}
        self._folders: set[Path | None] = set()
        self._stamps: dict[Path, tuple[int, int] | None] = {}

    def settings(self, folder: Path | None, root: Path | None) -> tuple[Settings, list[Message]]:
        """Personal, then project, then editor; and the faults of the sources that are left out."""
        current = self.by_root.get(root, self.current)
        sources: list[Callable[[Settings], Settings]] = [
            lambda below: with_file(below, personal_file()),
            lambda below: with_file(below, folder and project_file(folder)),
            lambda below: below.updated(self.initial or {}, _EDITOR, root),
            lambda below: below.updated(current or {}, _EDITOR, root),
        ]
        settings, faults = Settings(language=self.language), []
        for source in sources:
            try:
                settings = source(settings)
            except SettingsError as error:
                faults.append(error.message)
        return settings, faults

    def follow(self, folder: Path | None) -> None:
        """Start looking at the files that a folder's settings could come from."""
        if folder not in self._folders:
            self._folders.add(folder)
            for path in _paths([folder]) - self._stamps.keys():
                self._stamps[path] = _stamp(path)

    def keep(self, folders: Iterable[Path | None]) -> None:
        """Stop looking at files that no open document depends on."""
        self._folders.intersection_update(folders)
        wanted = _paths(self._folders)
        self._stamps = {path: stamp for path, stamp in self._stamps.items() if path in wanted}

    async def watch(self, changed: Callable[[], None]) -> None:
        """Call `changed` when one of the files changes, appears or goes."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if not self._folders:
                continue
            last, self._stamps = self._stamps, {p: _stamp(p) for p in _paths(self._folders)}
            if last != self._stamps:
                changed()
