"""`zici models install`."""

import sys
from argparse import Namespace

from zici.archives import model_folder
from zici.cli.reports import printable
from zici.errors import ModelError
from zici.opinion.install import install
from zici.opinion.source import MEGABYTES, REPOSITORY


def install_models(arguments: Namespace) -> int:
    origin = arguments.source or f"the Hugging Face hub ({MEGABYTES} MB)"
    print(printable(f"Preparing {REPOSITORY} from {origin}."), file=sys.stderr)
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
    print(printable(f"zici: not installed: {problem}. {advice}"), file=sys.stderr)
    return status
