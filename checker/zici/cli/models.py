"""`zici models`."""

import json
import sys
from argparse import Namespace

from zici.errors import ModelError
from zici.inference.archives import model_folder
from zici.inference.encoders.cache import prepared_path
from zici.inference.encoders.source import CHINESE, ENGLISH, MEGABYTES
from zici.reports.terminal import printable, tell


def show_status(arguments: Namespace) -> int:
    path = prepared_path(model_folder())
    if arguments.json:
        print(json.dumps({"installed": path.is_file(), "path": str(path), "megabytes": MEGABYTES}))
    elif path.is_file():
        print(printable(f"The second opinion is installed in {path}."))
    else:
        print(
            f"The second opinion is not installed. `zici models install` downloads {MEGABYTES} MB."
        )
    return 0


def install_models(arguments: Namespace) -> int:
    from zici.inference.encoders.install import install

    origin = arguments.source or f"the Hugging Face hub ({MEGABYTES} MB)"
    names = f"{CHINESE.repository} and {ENGLISH.repository}"
    print(printable(f"Preparing {names} from {origin}."), file=sys.stderr)
    try:
        path = install(model_folder(), arguments.source)
    except KeyboardInterrupt:
        problem, status = "interrupted", 130
    except (ModelError, OSError) as error:
        problem, status = str(error).rstrip("."), 2
    else:
        print(printable(f"The second opinion is installed in {path}, and is now the default."))
        return 0
    advice = "zici works as before. Run the command again to retry."
    tell(f"not installed: {problem}. {advice}")
    return status
