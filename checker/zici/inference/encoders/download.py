"""Fetch a published file through the Hugging Face cache. Nothing else in zici uses the network."""

import hashlib
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from zici.errors import ModelError
from zici.messages import Message, system_error

_UNREACHABLE = Message(
    "could not download {repository}: {cause}. If you cannot reach the hub, as in mainland China, "
    "set HF_ENDPOINT to a mirror such as https://hf-mirror.com, or get the files another way and "
    "name their folder with --from",
    "无法下载 {repository}：{cause}。如果无法访问 Hugging Face（例如在中国大陆），"
    "请把 HF_ENDPOINT 设为镜像地址（如 https://hf-mirror.com），或用其他方式取得文件，"
    "再用 --from 指定所在的文件夹",
)
_DAMAGED = Message(
    "the download of {name} from {repository} is damaged", "从 {repository} 下载的 {name} 已损坏"
)
#: In seconds. Some mirrors' setups ask for years, on which the hub's HTTP library overflows.
_LONGEST_TIMEOUT = 24 * 60 * 60


class PublishedFile(NamedTuple):
    repository: str
    #: A commit, so that a later change at the hub cannot change what users get.
    revision: str
    name: str
    size: int
    sha256: str


def _is_whole(path: Path, file: PublishedFile) -> bool:
    with path.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest() == file.sha256


def configure_client() -> None:
    """The hub's client reads these on import."""
    # Its Xet helper has connections and logs of its own.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_XET"] = "1"
    for name in ("HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"):
        if (seconds := os.environ.get(name, "")).isdecimal():
            os.environ[name] = str(min(int(seconds), _LONGEST_TIMEOUT))


def _fetch(file: PublishedFile, advance: Callable[[int], None], again: bool) -> Path:
    configure_client()
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Counter(tqdm):  # type: ignore[type-arg]
        """Takes the place of the client's progress bar."""

        def __init__(self, **options: Any) -> None:
            super().__init__(initial=options.get("initial", 0), file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            advance(int(self.n))

    try:
        path = hf_hub_download(
            file.repository,
            file.name,
            revision=file.revision,
            token=False,  # the files are public, and a mirror must not see the user's token
            force_download=again,
            tqdm_class=Counter,
        )
    except Exception as error:  # the hub's client passes on those of its HTTP library
        if isinstance(error, OSError) and error.errno:
            raise ModelError(system_error(error)) from error
        cause = str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".")
        raise ModelError(_UNREACHABLE.filled(repository=file.repository, cause=cause)) from error
    return Path(path)


def download(file: PublishedFile, advance: Callable[[int], None] = lambda size: None) -> Path:
    """A damaged copy in the cache is fetched again. `advance` is told how many bytes are here."""
    for again in (False, True):
        if _is_whole(path := _fetch(file, advance, again), file):
            advance(file.size)
            return path
    raise ModelError(_DAMAGED.filled(name=file.name, repository=file.repository))
