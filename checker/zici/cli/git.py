"""Ask git which files it keeps."""

import os
import subprocess
from typing import NamedTuple

#: A hook inherits these, and they would point git at another folder.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


class Kept(NamedTuple):
    """Paths from the folder that was asked about. A repository inside it is one entry."""

    tracked: list[str]
    #: Neither tracked nor ignored.
    new: list[str]
    #: Such as that a folder could not be opened.
    warnings: list[str]


def _git(folder: str, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    # A repository's own settings can name a program for fsmonitor to run.
    command = ["git", "-C", folder, "-c", "core.fsmonitor=false", *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=environment)


def kept_files(folder: str) -> Kept | None:
    """None if git is absent, or the folder is outside a repository or is itself ignored."""
    try:
        listing = _git(folder, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
    except OSError:
        return None
    entries = [os.fsdecode(entry) for entry in listing.stdout.split(b"\0") if entry]
    if listing.returncode or not entries:
        return None
    return Kept(
        [entry[2:] for entry in entries if entry[0] != "?"],
        [entry[2:] for entry in entries if entry[0] == "?"],
        listing.stderr.decode(errors="replace").splitlines(),
    )
