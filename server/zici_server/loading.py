"""Load the second opinion on a thread of its own, while checks go on without it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from zici import ModelError
from zici.errors import cause_of
from zici.inference.encoders.cache import ENCODERS, model_set, notice
from zici.inference.models import ModelSet
from zici.messages import Message
from zici.settings import Settings


class Loader:
    def __init__(
        self, loaded: Callable[[], None], complain: Callable[[Message, str], None]
    ) -> None:
        self._loaded, self._complain = loaded, complain
        self._tasks: dict[tuple[Path, float], asyncio.Task[None]] = {}
        self._ready: set[ModelSet] = set()

    def usable(self, settings: Settings) -> Settings:
        """The settings, with the bundled models until the second opinion is in memory."""
        try:
            models = model_set(settings.models)
            if models in self._ready:
                return replace(settings, models="full")
            # A file that failed is tried again once it has been installed anew.
            if (path := models.encoders) and (
                version := (path, path.stat().st_mtime)
            ) not in self._tasks:
                self._tasks[version] = asyncio.create_task(self._load(models, settings.language))
            if message := notice(settings.models):
                self._complain(message, settings.language)
        except (ModelError, OSError) as error:
            self._complain(cause_of(error), settings.language)
        return replace(settings, models="bundled")

    async def _load(self, models: ModelSet, user_language: str) -> None:
        try:
            for language in ENCODERS:
                await asyncio.to_thread(models.encoder, language)
        except ModelError as error:
            self._complain(error.message, user_language)
        else:
            self._ready.add(models)
            self._loaded()
