"""Install the second opinion for the page.

`zici models install` does it in a process of its own. The server so never uses the network, and
does not keep the memory that installing takes.
"""

import asyncio
import re
import sys
from asyncio.subprocess import DEVNULL, PIPE

from zici.inference.encoders.cache import ENCODERS, missing
from zici.inference.encoders.recipe import megabytes
from zici.inference.models import model_files

_PERCENT = re.compile(r"(\d+)%")


class Installation:
    """It goes on if the page is reloaded or closed, and ends with the server."""

    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self._percent = 0
        self._problem: str | None = None

    @property
    def _is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    def status(self) -> dict[str, object]:
        absent = missing(model_files())
        return {
            "installed": not absent,
            "languages": [language for language in ENCODERS if language not in absent],
            "megabytes": megabytes(model_files(), absent or ENCODERS),
            "percent": self._percent if self._is_running else None,
            "problem": self._problem,
        }

    def start(self, language: str) -> None:
        if not self._is_running:
            self._percent, self._problem = 0, None
            self._task = asyncio.create_task(self._run(language))

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self, language: str) -> None:
        # With -P, a folder named zici in the current folder is not taken for the package.
        command = [sys.executable, "-P", "-m", "zici", "models", "install", "--language", language]
        process = await asyncio.create_subprocess_exec(*command, stdout=DEVNULL, stderr=PIPE)
        assert process.stderr
        said = ""
        try:
            async for raw in process.stderr:
                line = raw.decode(errors="replace").strip()
                if percent := _PERCENT.fullmatch(line):
                    self._percent, said = int(percent[1]), ""
                else:
                    said = line.removeprefix("zici: ")
            if status := await process.wait():
                self._problem = said or f"zici models install: exit {status}"
        finally:
            if process.returncode is None:
                process.terminate()
                await process.wait()
