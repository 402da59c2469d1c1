"""zici finds wrong characters and words in Chinese, and wrong adjective-noun choices in English."""

from zici.checker import Checker
from zici.errors import ModelError, SettingsError, ZiciError
from zici.files import check_file
from zici.findings import Finding

__version__ = "0.2.0"
__all__ = ["Checker", "Finding", "ModelError", "SettingsError", "ZiciError", "check_file"]
