"""Failures whose message is written for the user."""

from zici.findings import Finding
from zici.messages import Message, system_error


class ZiciError(Exception):
    """Something could not be checked. The message names the cause."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class ModelError(ZiciError):
    """A model file is missing or damaged."""


class BinaryFileError(ZiciError):
    """A file holds NUL characters, which no text does."""


class IncompleteError(ZiciError):
    """Part of a text could not be checked. `findings` are those of the rest."""

    def __init__(self, message: Message, findings: list[Finding]) -> None:
        super().__init__(message)
        self.findings = findings


class SettingsError(ZiciError):
    """A setting is not valid."""


def cause_of(error: ZiciError | OSError) -> Message:
    return error.message if isinstance(error, ZiciError) else system_error(error)
