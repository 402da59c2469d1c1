"""Download the published encoder, and prepare zici's int8 copy of it."""

from pathlib import Path

from zici.archives import read_archive, write_archive
from zici.opinion.cache import ADAPTER, outdated, prepared_path
from zici.opinion.graph import encoder_graph
from zici.opinion.source import WEIGHTS, fetch
from zici.opinion.weights import UNKNOWN_ROW, adapt, read_weights


def prepare(models: Path, source: Path | None, path: Path) -> None:
    """Write the encoder, from a folder or else the hub. It appears whole or not at all."""
    adapter = read_archive(models, ADAPTER)
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = adapter.pop("rows")
    weights = read_weights(fetch(WEIGHTS, source), rows)
    adapt(weights, adapter)
    write_archive(
        path.parent,
        path.stem,
        compress=False,
        network=encoder_graph(weights).SerializeToString(),
        mask=len(rows) - 1,
        unknown=[token for token, row in enumerate(rows) if row == UNKNOWN_ROW],
    )


def install(models: Path, source: Path | None) -> Path:
    path = prepared_path(models)
    prepare(models, source, path)
    for older in outdated(models):
        older.unlink()
    return path
