"""Load each language's encoder once it is met, on another thread, while checks go on without it."""

import asyncio
from collections.abc import Callable, Collection
from pathlib import Path

from zici import ModelError
from zici.errors import cause_of
from zici.inference.encoders.cache import model_set, notice
from zici.inference.models import ModelSet
from zici.messages import Message
from zici.settings import Settings


class Loader:
    def __init__(
        self, loaded: Callable[[], None], complain: Callable[[Message, str], None]
    ) -> None:
        self._loaded, self._complain = loaded, complain
        self._tasks: dict[tuple[Path, float], asyncio.Task[None]] = {}
        self._ready: set[tuple[str, Path]] = set()

    def _wanted(self, settings: Settings) -> ModelSet:
        try:
            return model_set(settings.models)
        except ModelError as error:
            self._complain(error.message, settings.language)
            return model_set("bundled")

    def usable(self, settings: Settings) -> ModelSet:
        """The models that the settings ask for, with only the encoders that are in memory."""
        models = self._wanted(settings)
        if message := notice(settings.models):
            self._complain(message, settings.language)
        return models._replace(encoders=models.encoders & self._ready)

    def meet(self, languages: Collection[str], settings: Settings) -> None:
        """Start to load these languages' encoders, if the settings ask for them."""
        models = self._wanted(settings)
        for language, path in models.encoders - self._ready:
            try:
                # A file that failed is tried again once it has been installed anew.
                version = path, path.stat().st_mtime
            except OSError as error:
                self._complain(cause_of(error), settings.language)
                continue
            if language in languages and version not in self._tasks:
                loading = self._load(models, language, settings.language)
                self._tasks[version] = asyncio.create_task(loading)

    async def _load(self, models: ModelSet, language: str, user_language: str) -> None:
        try:
            await asyncio.to_thread(models.encoder, language)
        except ModelError as error:
            self._complain(error.message, user_language)
        else:
            self._ready.add((language, dict(models.encoders)[language]))
            self._loaded()
