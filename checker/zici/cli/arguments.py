"""The command line's arguments. Each command sets `run`."""

import argparse
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from zici import __version__
from zici.cli.console import Console
from zici.prose import SYNTAXES
from zici.rules import PROFILES
from zici.settings.keys import LANGUAGES, MODELS

FORMATS = ("text", "json", "github", "sarif", "html")
#: Without asking, only fixes at least this sure are made.
SURE = 0.97


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}") from None
    return name


def _share(given: str) -> float:
    if not 0 <= (value := float(given)) <= 1:
        raise argparse.ArgumentTypeError("must be a number from 0 to 1")
    return value


def _add_language(command: argparse.ArgumentParser) -> None:
    command.add_argument("--language", choices=LANGUAGES, help="of the messages (default: en)")


def _add_model_options(command: argparse.ArgumentParser, profile: str | None = None) -> None:
    _add_language(command)
    default = f"default: {profile or 'as in the settings'}"
    command.add_argument("--profile", choices=PROFILES, default=profile, help=default)
    command.add_argument("--models", choices=MODELS, help="default: full once it is installed")
    command.add_argument("--sensitivity", type=_share, help="from 0 to 1 (default: 0.5)")
    command.add_argument(
        "--no-cache", action="store_true", help="neither use nor keep results of other runs"
    )


def _add_checking_options(command: argparse.ArgumentParser, profile: str | None = None) -> None:
    _add_model_options(command, profile)
    command.add_argument(
        "--encoding", type=_encoding, help="such as gb18030 (default: detected for each file)"
    )


def _add_reading_options(command: argparse.ArgumentParser) -> None:
    _add_checking_options(command)
    command.add_argument(
        "--syntax",
        choices=SYNTAXES,
        metavar="NAME",
        help=f"{', '.join(SYNTAXES)} (default: by the file's name)",
    )


def _add_least_confidence(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--min-confidence",
        type=_share,
        default=0.0,
        metavar="N",
        help="leave out findings below this, from 0 to 1",
    )


def _add_selecting_options(command: argparse.ArgumentParser) -> None:
    _add_least_confidence(command)
    command.add_argument(
        "--since", metavar="REF", help="only findings on lines changed since this git revision"
    )
    command.add_argument(
        "--baseline", type=Path, metavar="FILE", help="only findings that the file does not hold"
    )
    command.add_argument(
        "--update-baseline",
        action="store_true",
        help="write today's findings to that file, and exit 0",
    )


def _command(module: str, name: str) -> Callable[[argparse.Namespace, Console], int]:
    """A command is imported when it runs, so that none waits for another's libraries."""
    return lambda *given: getattr(import_module(f"zici.cli.{module}"), name)(*given)


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="zici",
        description="Find wrong characters and words in Chinese, "
        "and wrong word choices in English.",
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
        help="files, folders, patterns, or - for standard input (default: this folder)",
    )
    checking.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    checking.add_argument(
        "--output", type=Path, metavar="FILE", help="write the report there, as UTF-8"
    )
    _add_selecting_options(checking)
    _add_reading_options(checking)
    checking.set_defaults(run=_command("check", "check"))
    fixing = commands.add_parser(
        "fix",
        help="choose replacements one by one",
        epilog="Exits 0 with nothing left to fix, 1 with findings left, 2 after a failure.",
    )
    fixing.add_argument("paths", nargs="+", metavar="PATH", help="files, folders or patterns")
    fixing.add_argument("--auto", action="store_true", help="make the sure fixes without asking")
    fixing.add_argument("--diff", action="store_true", help="show what --auto would change")
    fixing.add_argument(
        "--min-confidence", type=_share, default=SURE, help=f"what is sure (default: {SURE})"
    )
    _add_reading_options(fixing)
    fixing.set_defaults(run=_command("fix", "fix"))
    reviewing = commands.add_parser(
        "review",
        help="copy Word files, with tracked changes and comments",
        epilog="Exits 0, or 2 if a copy could not be made. The originals are never changed.",
    )
    reviewing.add_argument("paths", nargs="+", metavar="PATH", help="files, folders or patterns")
    reviewing.add_argument(
        "--output",
        type=Path,
        metavar="PATH",
        help="the copy, or a folder for the copies (default: NAME.reviewed.docx beside each file)",
    )
    _add_least_confidence(reviewing)
    _add_model_options(reviewing)
    reviewing.set_defaults(run=_command("review", "review"), syntax=None, encoding=None)
    web = commands.add_parser("web", help="serve a page and LanguageTool's protocol on 127.0.0.1")
    web.add_argument(
        "--port",
        type=int,
        metavar="N",
        help="default: 8081, or a free one if that is taken; 0 for any free one",
    )
    web.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        dest="allowed_origins",
        metavar="ORIGIN",
        help="let this site or extension use LanguageTool's protocol; can be repeated",
    )
    web.add_argument("--no-browser", action="store_true", help="do not open the page")
    web.set_defaults(run=_command("web", "web"))
    shared = commands.add_parser(
        "cged",
        help="answer the CGED shared task",
        epilog="Exits 0, or 2 if something could not be read or checked.",
    )
    shared.add_argument(
        "input", metavar="INPUT", help="lines of (sid=ID), a tab and text; - for standard input"
    )
    shared.add_argument("--gold", metavar="FILE", help="print the scores against these answers")
    _add_checking_options(shared, "cged")
    shared.set_defaults(run=_command("cged", "cged"))
    serving = commands.add_parser("serve", help="run the language server on standard input")
    serving.add_argument("--stdio", action="store_true", help="the default; some editors pass it")
    serving.set_defaults(run=_command("serve", "serve"))
    models = commands.add_parser("models", help="manage the second opinion")
    tasks = models.add_subparsers(dest="task", required=True)
    status = tasks.add_parser("status", help="say whether the second opinion is installed")
    status.add_argument("--json", action="store_true")
    status.set_defaults(run=_command("models", "show_status"))
    installing = tasks.add_parser("install", help="download and prepare the second opinion")
    installing.set_defaults(run=_command("models", "install_models"))
    installing.add_argument(
        "--only", choices=("chinese", "english"), help="one language's encoder (default: both)"
    )
    installing.add_argument(
        "--from", dest="source", type=Path, metavar="FOLDER", help="holds a folder for each model"
    )
    for task in (status, installing):
        _add_language(task)
    return parser
