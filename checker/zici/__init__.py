"""zici finds wrong characters and words in Chinese, and wrong adjective-noun choices in English."""

from zici.checker import Checker
from zici.errors import ModelError, SettingsError, ZiciError
from zici.findings import Finding

__version__ = "0.1.0"
__all__ = ["Checker", "Finding", "ModelError", "SettingsError", "ZiciError"]
