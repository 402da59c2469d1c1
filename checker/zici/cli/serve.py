"""`zici serve`."""

import gc
import sys
from argparse import Namespace

from zici.cli.console import Console
from zici.inference.archives import model_folder, read_ahead

#: Between them, these take a third of the time to start.
_LARGEST = {"chinese-bilstm": "network.onnx", "chinese-counts": "ngrams.npy"}


def serve(arguments: Namespace, console: Console) -> int:
    # Starting makes many objects and little garbage, and the protocol's thread should never wait.
    gc.set_threshold(20_000)
    sys.setswitchinterval(0.001)
    read_ahead(model_folder(), _LARGEST)
    import zici_server

    return zici_server.serve()
