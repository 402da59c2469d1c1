"""Where the prepared encoders are kept, and whether to use them."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from zici.errors import ModelError
from zici.inference.archives import checksum

ADAPTER, PREPARED = "chinese-adapter", "second-opinion"
REMEDY = "Run `zici models install`, or set models to bundled"


def cache_folder() -> Path:
    return Path(os.environ.get("ZICI_CACHE_DIR") or user_cache_path("zici", appauthor=False))


def prepared_path(models: Path) -> Path:
    """Each adapter has its own, so an encoder is never paired with another's judge."""
    return cache_folder() / f"{PREPARED}-{checksum(models, ADAPTER)}.zip"


def outdated(models: Path) -> list[Path]:
    """Encoders that were prepared for other versions of the models."""
    current = prepared_path(models)
    return [path for path in current.parent.glob(f"{PREPARED}-*.zip") if path != current]


def second_opinion(models: Path, setting: str) -> Path | None:
    """The encoder that the `models` setting asks for."""
    if setting != "bundled" and os.path.isfile(path := prepared_path(models)):
        return path
    if setting == "full":
        raise ModelError(f"the second opinion is not installed. {REMEDY}.")
    return None


def notice(models: Path, setting: str) -> str | None:
    """What to tell a user whose second opinion an upgrade has left behind."""
    if setting == "auto" and not second_opinion(models, setting) and outdated(models):
        return f"the second opinion is from another version of zici, and is not in use. {REMEDY}."
    return None
