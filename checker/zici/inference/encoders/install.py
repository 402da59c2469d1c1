"""Download the published weights, and fill the shipped graphs with int8 copies of them."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import onnx
from onnx import numpy_helper

from zici.inference.archives import write_archive
from zici.inference.encoders.adapters import merged, unpacked
from zici.inference.encoders.cache import ADAPTERS, ENCODERS, installed_path, outdated
from zici.inference.encoders.download import download
from zici.inference.encoders.recipe import Recipe, sources
from zici.inference.models import ModelFiles
from zici.inference.quantize import quantized
from zici.inference.runtime import Floats


def filled(graph: bytes, recipe: Recipe, weights: Mapping[str, Floats]) -> bytes:
    model = onnx.load_from_string(graph)
    tensors = model.graph.initializer
    for name, weight, form in recipe.slots:
        if form == "float":
            tensors.append(numpy_helper.from_array(weights[weight], name))
            continue
        if form == "table":
            values, scale = quantized(weights[weight], axis=1)
        else:
            values, scale = quantized(weights[weight].T, axis=0)
        tensors.append(numpy_helper.from_array(values, name))
        tensors.append(numpy_helper.from_array(scale, f"{name}.scale"))
    return bytes(model.SerializeToString())


def served_graph(files: ModelFiles, language: str, folder: Path | None) -> bytes:
    """From the weights in a folder, or else the hub's."""
    recipe = files.shared(Recipe.load, ENCODERS[language])
    weights = recipe.weights(folder)
    if language in ADAPTERS:
        weights = merged(weights, unpacked(files.read(ADAPTERS[language])))
    return filled(files.read(ENCODERS[language], "graph")["graph"], recipe, weights)


def _download_all(files: ModelFiles, advance: Callable[[float], None]) -> None:
    total, done = sum(source.size for source in sources(files)), 0

    def report(before: int, size: int) -> None:
        advance((before + size) / total)

    for source in sources(files):
        download(source, partial(report, done))
        done += source.size


def install(files: ModelFiles, folder: Path | None, advance: Callable[[float], None]) -> Path:
    """The encoders appear whole or not at all. `advance` is told the share that is downloaded."""
    if not folder:
        _download_all(files, advance)
    graphs = {language: served_graph(files, language, folder) for language in ENCODERS}
    write_archive(path := installed_path(files), graphs, compress=False)
    for older in outdated(files):
        older.unlink()
    return path
