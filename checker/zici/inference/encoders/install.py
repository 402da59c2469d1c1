"""Download the published encoders, and prepare zici's int8 copies of them."""

from collections.abc import Callable
from pathlib import Path

from zici.inference.archives import read_archive, write_archive
from zici.inference.encoders.adapters import TAGGING_LAYERS, adapt, unpacked
from zici.inference.encoders.cache import ADAPTER, outdated, prepared_path
from zici.inference.encoders.download import download
from zici.inference.encoders.graph import encoder_graph
from zici.inference.encoders.source import CHINESE, ENGLISH, FILES, VOCABULARY
from zici.inference.encoders.weights import UNKNOWN_ROW, read_weights
from zici.inference.runtime import Floats


def chinese_weights(models: Path, folder: Path | None) -> dict[str, Floats]:
    """It reads the Bi-LSTM's tokens."""
    adapter = read_archive(models, ADAPTER)
    weights = read_weights(CHINESE, folder, adapter.pop("rows"))
    adapt(weights, unpacked(adapter))
    return weights


def _chinese(models: Path, folder: Path | None) -> dict[str, object]:
    weights, rows = chinese_weights(models, folder), read_archive(models, ADAPTER)["rows"]
    return {
        "chinese_network": encoder_graph(
            weights, CHINESE.layers, TAGGING_LAYERS
        ).SerializeToString(),
        "chinese_unknown": [token for token, row in enumerate(rows) if row == UNKNOWN_ROW],
    }


def _english(folder: Path | None) -> dict[str, object]:
    """It reads whole words only, so it needs no tokenizer."""
    published = ENGLISH.fetch(VOCABULARY, folder).read_text(encoding="utf-8").split("\n")
    known = {token: row for row, token in enumerate(published)}
    words = [t for t in known if t.isascii() and (t.isalnum() or len(t) == 1)]
    tokens = ["[CLS]", "[SEP]", "[UNK]", *words, "[MASK]"]
    weights = read_weights(ENGLISH, folder, [known.get(token, UNKNOWN_ROW) for token in tokens])
    return {
        "english_network": encoder_graph(weights, ENGLISH.layers).SerializeToString(),
        "english_words": tokens,
    }


def prepare(models: Path, folder: Path | None, path: Path) -> None:
    """Write the encoders, from a folder or else the hub. They appear whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    members = _chinese(models, folder) | _english(folder)
    write_archive(path.parent, path.stem, False, **members)


def _download_all(advance: Callable[[float], None]) -> None:
    total, done = sum(file.size for file in FILES), 0
    for file in FILES:
        download(file, lambda size, done=done: advance((done + size) / total))  # type: ignore[misc]
        done += file.size


def install(models: Path, folder: Path | None, advance: Callable[[float], None]) -> Path:
    """`advance` is told what share of the download is done."""
    if not folder:
        _download_all(advance)
    path = prepared_path(models)
    prepare(models, folder, path)
    for older in outdated(models):
        older.unlink()
    return path
