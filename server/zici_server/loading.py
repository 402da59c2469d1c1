"""Load the second opinion on a thread of its own, while checks go on without it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from zici import ModelError
from zici.engine import languages
from zici.errors import cause_of
from zici.inference.archives import model_folder
from zici.inference.encoders.cache import notice, second_opinion
from zici.messages import Message
from zici.settings import Settings


class Loader:
    def __init__(
        self, loaded: Callable[[], None], complain: Callable[[Message, str], None]
    ) -> None:
        self._loaded, self._complain = loaded, complain
        self._tasks: dict[tuple[Path, float], asyncio.Task[None]] = {}
        self._ready: set[Path] = set()

    def usable(self, settings: Settings) -> Settings:
        """The settings, with the bundled models until the second opinion is in memory."""
        try:
            if (path := second_opinion(model_folder(), settings.models)) in self._ready:
                return replace(settings, models="full")
            # A file that failed is tried again once it has been installed anew.
            if path and (version := (path, path.stat().st_mtime)) not in self._tasks:
                self._tasks[version] = asyncio.create_task(self._load(path, settings.language))
            if message := notice(model_folder(), settings.models):
                self._complain(message, settings.language)
        except (ModelError, OSError) as error:
            self._complain(cause_of(error), settings.language)
        return replace(settings, models="bundled")

    async def _load(self, path: Path, user_language: str) -> None:
        try:
            for language in ("chinese", "english"):
                await asyncio.to_thread(languages.encoder, path, language)
        except ModelError as error:
            self._complain(error.message, user_language)
        else:
            self._ready.add(path)
            self._loaded()
