"""Ask git which files it keeps, and what has changed."""

import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from zici.errors import ZiciError
from zici.messages import Message, about, system_error

#: A hook inherits these, and they would point git at another folder.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
#: Also dropped, since it would overrule the number of context lines that zici asks for.
_DROPPED_VARIABLES = (*_HOOK_VARIABLES, "GIT_DIFF_OPTS")
#: The output is then the same, whatever the user's own settings for diffs.
_PLAIN_DIFF = ("diff", "--no-ext-diff", "--no-textconv", "--no-color")
_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)

_FAILED = Message("--since needs git and a repository: {cause}", "--since 需要 git 和仓库：{cause}")
_UNKNOWN = Message(
    "git knows no commit “{revision}”. Check its spelling, or fetch it; "
    "a remote's branch is written like origin/main",
    "git 找不到提交“{revision}”。请检查拼写，或者先 fetch；远程分支的写法如 origin/main",
)
_UNRELATED = Message(
    "“{revision}” and HEAD have no commit in common; name the branch that this one started from",
    "“{revision}”和 HEAD 没有共同的提交；请指定当前分支起始于的那个分支",
)
_SHALLOW = Message(
    "this clone is shallow, and its history does not reach “{revision}”. In GitHub Actions, give "
    "actions/checkout `fetch-depth: 0`. Elsewhere, run `git fetch --unshallow`, and fetch that "
    "branch",
    "这是浅克隆，历史中找不到“{revision}”。在 GitHub Actions 中，请给 actions/checkout 加上 "
    "`fetch-depth: 0`；在其他地方，请运行 `git fetch --unshallow`，并获取该分支",
)


class Kept(NamedTuple):
    """Paths from the folder that was asked about. A repository inside it is one entry."""

    tracked: list[str]
    #: Neither tracked nor ignored.
    new: list[str]
    #: Such as that a folder could not be opened.
    warnings: list[str]


class Changes(NamedTuple):
    """Paths from the top of the repository, each with the id of its old content."""

    #: By today's name. An added file has no old content. A file that was only renamed is not here.
    changed: dict[str, str | None]
    deleted: dict[str, str]


def _git(folder: str | Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    environment = {
        name: value for name, value in os.environ.items() if name not in _DROPPED_VARIABLES
    }
    # A repository's own settings can name a program for fsmonitor to run.
    command = ["git", "-C", str(folder), "-c", "core.fsmonitor=false", *arguments]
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


def _output(folder: Path, *arguments: str, fine: tuple[int, ...] = (0,)) -> bytes:
    """Raises unless git exits with a status that is `fine`."""
    try:
        done = _git(folder, *arguments)
    except OSError as error:
        raise ZiciError(_FAILED.filled(cause=about("git", system_error(error)))) from error
    if done.returncode not in fine:
        cause = " ".join(done.stderr.decode(errors="replace").split())
        raise ZiciError(about(folder, _FAILED.filled(cause=cause)))
    return done.stdout


def _answer(folder: Path, *arguments: str) -> str:
    """One line, which is empty if git has no answer."""
    return os.fsdecode(_output(folder, *arguments, fine=(0, 1))).removesuffix("\n")


def top_folder(folder: Path) -> Path:
    return Path(_answer(folder, "rev-parse", "--show-toplevel")).resolve()


def merge_base(top: Path, revision: str) -> str:
    """Where HEAD left the revision. What has happened there since is not this branch's doing."""
    commit = ""
    if not revision.startswith(("-", "^")):  # git would read an option, or a negation
        commit = _answer(top, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
    if commit and (base := _answer(top, "merge-base", commit, "HEAD")):
        return base
    if _answer(top, "rev-parse", "--is-shallow-repository") == "true":
        raise ZiciError(_SHALLOW.filled(revision=revision))
    raise ZiciError((_UNRELATED if commit else _UNKNOWN).filled(revision=revision))


def tracked_files(top: Path) -> list[str]:
    return os.fsdecode(_output(top, "ls-files", "-z")).split("\0")[:-1]


def changes(top: Path, commit: str) -> Changes:
    """From the commit to the tracked files as they are saved now."""
    options = ("--raw", "-z", "--no-abbrev", "--find-renames", "-l0", "--ignore-submodules")
    listing = _output(top, "-c", "diff.autoRefreshIndex=true", *_PLAIN_DIFF, *options, commit, "--")
    found, fields = Changes({}, {}), iter(os.fsdecode(listing).split("\0")[:-1])
    for header in fields:
        _, _, blob, _, status = header.split()
        name = next(fields)
        if status.startswith("R"):
            name = next(fields)  # the new name follows the old
        if status == "D":
            found.deleted[name] = blob
        elif status != "R100":
            found.changed[name] = blob if blob.strip("0") else None
    return found


def content(top: Path, blob: str) -> bytes:
    return _output(top, "cat-file", "blob", blob)


def added_lines(old: list[str], new: list[str]) -> set[int]:
    """The numbers, from 0, of the lines of `new` that a diff shows as added.

    difflib would take minutes over a book, and would not always agree with a pull request's page.
    """
    options = ("--no-index", "--text", "-U0", "--inter-hunk-context=0", "--diff-algorithm=myers")
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in (("old", old), ("new", new)):
            Path(folder, name).write_bytes("\n".join([*lines, ""]).encode(errors="replace"))
        diff = _output(Path(folder), *_PLAIN_DIFF, *options, "old", "new", fine=(0, 1))
    added: set[int] = set()
    for start, count in _HUNK.findall(diff):
        first = int(start) - 1
        added.update(range(first, first + int(count or 1)))
    return added
