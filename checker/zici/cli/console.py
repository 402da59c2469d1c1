"""What the command says to the user, in their language."""

import sys
from contextlib import suppress
from pathlib import Path

from zici.errors import SettingsError
from zici.messages import Message
from zici.reports.terminal import printable
from zici.reports.wording import translated
from zici.settings import Settings
from zici.settings.files import personal_file, project_file, with_file


def _configured_language() -> str:
    """That of the current folder. A mistake in its settings is reported when they are used."""
    settings = Settings()
    with suppress(SettingsError, OSError):
        settings = with_file(settings, personal_file())
        settings = with_file(settings, project_file(Path.cwd()))
    return settings.language


class Console:
    def __init__(self, language: str | None) -> None:
        self.language = language or _configured_language()
        #: What could not be checked or saved.
        self.failures: list[str] = []
        self._told: set[str] = set()

    def words(self, message: Message) -> str:
        return printable(translated(message, self.language))

    def say(self, message: Message) -> None:
        print(self.words(message))

    def tell(self, message: Message) -> None:
        """One line on standard error, and the same line only once."""
        if (line := self.words(message)) not in self._told:
            self._told.add(line)
            print(f"zici: {line}", file=sys.stderr)

    def fail(self, message: Message) -> None:
        """Tell of something that makes the command exit 2."""
        if self.words(message) not in self._told:
            self.failures.append(self.words(message))
        self.tell(message)
