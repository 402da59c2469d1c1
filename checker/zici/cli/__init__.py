"""The `zici` command."""

import io
import os
import sys

from zici.errors import ZiciError, cause_of
from zici.messages import Message, about, internal_error

_NO_MEMORY = Message("out of memory; check fewer files at a time", "内存不足；请分批检查")


def _drop_output() -> None:
    """Python flushes standard output at exit, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run() -> int:
    # Imported here, so that Ctrl-C is quiet while the libraries load.
    from zici.cli.arguments import command_line
    from zici.cli.console import Console

    arguments = command_line().parse_args()
    console = Console(getattr(arguments, "language", None))
    try:
        return int(arguments.run(arguments, console))
    except ZiciError as error:
        problem = error.message
    except BrokenPipeError:
        _drop_output()
        return 2
    except OSError as error:
        _drop_output()
        problem = about(error.filename, cause_of(error)) if error.filename else cause_of(error)
    except MemoryError:
        problem = _NO_MEMORY
    except Exception as error:  # a traceback would exit 1, which means findings
        problem = internal_error(error)
    console.tell(problem)
    return 2


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # zici multiplies no large matrices in NumPy, whose pool of threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return _run()
    except KeyboardInterrupt:
        return 130
