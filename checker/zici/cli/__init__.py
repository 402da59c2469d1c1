"""The `zici` command."""

import io
import os
import sys

from zici.errors import ZiciError


def _run() -> int:
    # Imported here, so that Ctrl-C is quiet while the libraries load.
    from zici.cli.arguments import command_line
    from zici.reports.terminal import tell

    arguments = command_line().parse_args()
    try:
        return int(arguments.run(arguments))
    except ZiciError as error:
        tell(str(error))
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
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"zici: {error}", file=sys.stderr)
        # Python flushes standard output at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
