"""zici finds wrong characters and words in Chinese, and wrong word choices in English."""

from importlib import import_module
from typing import TYPE_CHECKING

from zici.errors import IncompleteError, ModelError, SettingsError, ZiciError
from zici.findings import Finding

if TYPE_CHECKING:
    from zici.engine.checker import Checker
    from zici.files import check_file

__version__ = "0.6.1"
__all__ = [
    "Checker",
    "Finding",
    "IncompleteError",
    "ModelError",
    "SettingsError",
    "ZiciError",
    "check_file",
]
#: These bring in NumPy, so they are imported on first use.
_HOMES = {"Checker": "engine.checker", "check_file": "files"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'zici' has no attribute {name!r}")
    return getattr(import_module(f"zici.{_HOMES[name]}"), name)
