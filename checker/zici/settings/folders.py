"""zici's own folders for one user. It writes nowhere else unless it is asked to."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_config_path


def config_folder() -> Path:
    return Path(os.environ.get("ZICI_CONFIG_DIR") or user_config_path("zici", False, roaming=True))


def cache_folder() -> Path:
    return Path(os.environ.get("ZICI_CACHE_DIR") or user_cache_path("zici", appauthor=False))
