"""Where the published encoder comes from. Nothing else in zici uses the network."""

from pathlib import Path

from zici.errors import ModelError

REPOSITORY = "google-bert/bert-base-chinese"
WEIGHTS, MEGABYTES = "model.safetensors", 412


def fetch(name: str, folder: Path | None) -> Path:
    """One of the encoder's files: from the folder, or else through the hub's cache."""
    if folder:
        return folder / name
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(REPOSITORY, name))
    except Exception as error:  # the hub's client passes on those of its HTTP library
        raise ModelError(f"could not download {REPOSITORY}: {error}") from error
