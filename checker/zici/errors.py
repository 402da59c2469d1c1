"""Failures whose message is written for the user."""


class ZiciError(Exception):
    """Something could not be checked. The message names the cause."""


class ModelError(ZiciError):
    """A model file is missing or damaged."""


class BinaryFileError(ZiciError):
    """A file holds NUL characters, which no text does."""


class SettingsError(ZiciError):
    """A setting is not valid."""
