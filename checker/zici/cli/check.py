"""`zici check`."""

import sys
from argparse import Namespace
from functools import cache
from pathlib import Path

from zici.archives import model_folder
from zici.checker import Checker
from zici.cli.files import expand, read_text
from zici.cli.reports import REPORTS, printable
from zici.errors import ModelError, SettingsError, ZiciError
from zici.opinion.cache import notice
from zici.prose import SUFFIXES
from zici.settings import project_settings


def check(arguments: Namespace) -> int:
    problems: set[str] = set()

    @cache
    def tell(message: str) -> None:
        print(printable(f"zici: {message}"), file=sys.stderr)

    def complain(message: str) -> None:
        problems.add(message)
        tell(message)

    def unreadable(error: OSError) -> None:
        complain(f"{error.filename}: {error.strerror}")

    @cache
    def checker_for(folder: Path) -> Checker:
        options = {key: getattr(arguments, key) for key in ("profile", "models", "sensitivity")}
        given = {key: value for key, value in options.items() if value is not None}
        settings = project_settings(folder).updated(given, "the command line")
        if message := notice(model_folder(), settings.models):
            tell(message)
        return Checker(settings)

    report = REPORTS[arguments.format]()
    found = False
    for path in dict.fromkeys(p for given in arguments.paths for p in expand(given, unreadable)):
        syntax = arguments.syntax or SUFFIXES.get(Path(path).suffix.lower(), "text")
        try:
            text = read_text(path, arguments.encoding)
            findings = checker_for(Path(path).absolute().parent.resolve()).check(text, syntax)
        except OSError as error:
            complain(f"{path}: {error.strerror}")
        except SettingsError as error:
            complain(str(error))
        except ModelError as error:
            complain(str(error))
            break
        except ZiciError as error:
            complain(f"{path}: {error}")
        else:
            found |= bool(findings)
            report.add(path, text, findings)
    report.finish()
    sys.stdout.flush()
    return 2 if problems else int(found)
