"""Download the published weights, and fill the shipped graphs with int8 copies of them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from zici.inference.encoders.adapters import merged, unpacked
from zici.inference.encoders.cache import ADAPTERS, ENCODERS, installed_path, outdated
from zici.inference.encoders.download import PublishedFile, download
from zici.inference.encoders.graph_file import write_graph
from zici.inference.encoders.recipe import SMOOTHING, Recipe, sources
from zici.inference.models import ModelFiles
from zici.inference.quantize import FULL_WEIGHT, in_blocks, quantized
from zici.inference.runtime import Floats


def _rounded(matrix: Floats, form: str) -> tuple[np.ndarray, Floats]:
    if form == "blocks":
        return in_blocks(matrix)
    if form == "full-table":
        return quantized(matrix, axis=1, largest=FULL_WEIGHT)
    return quantized(matrix, axis=1) if form == "table" else quantized(matrix.T, axis=0)


def filled(graph: bytes, recipe: Recipe, weights: Mapping[str, Floats]) -> bytes:
    model = onnx.load_from_string(graph)
    tensors = model.graph.initializer
    smoothing = {
        tensor.name.removesuffix(SMOOTHING): numpy_helper.to_array(tensor)
        for tensor in tensors
        if tensor.name.endswith(SMOOTHING)
    }
    for name, weight, form in recipe.slots:
        if form == "float":
            tensors.append(numpy_helper.from_array(weights[weight], name))
            continue
        values, scale = _rounded(weights[weight] * smoothing.get(name, 1), form)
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


def _download_all(published: list[PublishedFile], advance: Callable[[float], None]) -> None:
    total, done = sum(source.size for source in published), 0

    def report(before: int, size: int) -> None:
        advance((before + size) / total)

    for source in published:
        download(source, partial(report, done))
        done += source.size


def install(
    files: ModelFiles,
    languages: Sequence[str],
    folder: Path | None,
    advance: Callable[[float], None],
) -> None:
    """Nothing is written until all are made. `advance` is told the share that is downloaded."""
    if not folder:
        _download_all(sources(files, languages), advance)
    graphs = {language: served_graph(files, language, folder) for language in languages}
    for language, graph in graphs.items():
        write_graph(installed_path(files, language), graph)
        for older in outdated(files, language):
            older.unlink()
