"""Run ONNX graphs."""

import os
from pathlib import Path

# Otherwise ONNX Runtime stores a device id and starts to upload events, as soon as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from numpy.typing import NDArray

Floats = NDArray[np.float32]
VERSION: str = onnxruntime.__version__

# Builds that trace through Windows itself do not read that variable.
onnxruntime.disable_telemetry_events()


def open_graph(graph: bytes | Path) -> onnxruntime.InferenceSession:
    """One thread is fastest on a sentence, and leaves nothing spinning when the editor is idle."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    # An arena keeps the memory of the longest sentence and of repacked weights, and is no faster.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    session._model_bytes = None  # a second copy of the weights, kept for changing providers
    return session
