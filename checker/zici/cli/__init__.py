"""The `zici` command."""

import argparse
import io
import os
import sys
from pathlib import Path

from zici import __version__
from zici.cli.check import check
from zici.cli.reports import REPORTS
from zici.prose import SYNTAXES
from zici.settings import MODELS, PROFILES


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}") from None
    return name


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="zici",
        description="Find wrong characters and words in Chinese, "
        "and wrong adjective-noun choices in English.",
    )
    parser.add_argument("--version", action="version", version=f"zici {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    checking = commands.add_parser(
        "check",
        help="check saved files",
        epilog="Exits 0 with no findings, 1 with findings, 2 if something could not be checked.",
    )
    checking.add_argument(
        "paths",
        nargs="*",
        default=["."],
        metavar="PATH",
        help="files, folders, or - for standard input (default: this folder)",
    )
    checking.add_argument("--format", choices=REPORTS, default="text", help="default: text")
    checking.add_argument("--profile", choices=PROFILES, help="default: the project's setting")
    checking.add_argument("--models", choices=MODELS, help="default: full once it is installed")
    checking.add_argument("--sensitivity", type=float, help="from 0 to 1 (default: 0.5)")
    checking.add_argument("--syntax", choices=SYNTAXES, help="default: by the file's suffix")
    checking.add_argument(
        "--encoding", type=_encoding, default="utf-8", help="such as gb18030 (default: utf-8)"
    )
    serving = commands.add_parser("serve", help="run the language server on standard input")
    serving.add_argument("--stdio", action="store_true", help="the default; some editors pass it")
    models = commands.add_parser("models", help="manage the second opinion")
    installing = models.add_subparsers(required=True).add_parser(
        "install", help="download and prepare the second opinion"
    )
    installing.add_argument(
        "--from", dest="source", type=Path, metavar="FOLDER", help="a copy that you downloaded"
    )
    return parser


def main() -> int:
    arguments = _parser().parse_args()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if arguments.command == "serve":
            from zici_server import serve

            return serve()
        if arguments.command == "models":
            from zici.cli.models import install_models

            return install_models(arguments)
        return check(arguments)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes standard output at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
