"""Which settings file an action is for, and what to call it."""

import os
from pathlib import Path

from zici import SettingsError
from zici.messages import about, system_error
from zici.settings.files import OWN_NAME, SHARED_NAME, candidate_files, personal_file, project_file


def file_for(folder: Path | None, root: Path | None) -> Path:
    """The project's, which is in its root if there is none yet. With no project, the user's."""
    if not folder or not root:
        return personal_file()
    return project_file(folder) or root / OWN_NAME


def _is_about_zici(path: Path) -> bool:
    return path.is_file() and (path.name != SHARED_NAME or b"zici" in path.read_bytes().lower())


def _faulty_file(folder: Path | None) -> Path | None:
    personal = list(candidate_files(None))
    nearest_first = list(candidate_files(folder))[len(personal) :] if folder else personal
    return next(filter(_is_about_zici, nearest_first), None)


def file_to_open(folder: Path | None, root: Path | None) -> Path:
    """It is made if it is missing. One with a mistake is found too, so that it can be mended."""
    try:
        try:
            path = file_for(folder, root)
        except SettingsError:
            if faulty := _faulty_file(folder):
                return faulty
            raise
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
    except OSError as error:
        raise SettingsError(about(error.filename, system_error(error))) from error
    return path


def short_name(path: Path, root: Path | None) -> str:
    """From the project's root, or else from the home folder."""
    if root and path.is_relative_to(root):
        return str(path.relative_to(root))
    home = os.path.expanduser("~")
    return str("~" / path.relative_to(home) if path.is_relative_to(home) else path)
