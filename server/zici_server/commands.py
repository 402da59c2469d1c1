"""The commands that dismiss a finding, by writing to a settings file."""

from pathlib import Path

from zici import SettingsError
from zici.findings import Context
from zici.messages import Message
from zici.rules import RULES
from zici.settings.files import OWN_NAME, personal_file, project_file

ADD_WORD, IGNORE, SWITCH_OFF = "zici.addWord", "zici.ignoreFinding", "zici.switchOffRule"


def _file(folder: Path | None, root: Path | None) -> Path:
    """The project's settings file, which is made in its root if there is none yet."""
    if not folder or not root:
        return personal_file()
    return project_file(folder) or root / OWN_NAME


def run(command: str, values: list[str], folder: Path | None, root: Path | None) -> None:
    """`values` are the command's arguments after the document's URI."""
    from zici.settings import edits as settings_edits

    match values:
        case [str(word), "project" | "personal" as scope] if command == ADD_WORD:
            settings_edits.add_word(_file(folder if scope == "project" else None, root), word)
        case [str(text), str(before), str(after)] if command == IGNORE:
            settings_edits.ignore_finding(_file(folder, root), Context(text, before, after))
        case [rule] if command == SWITCH_OFF and rule in RULES:
            settings_edits.switch_off(_file(folder, root), rule)
        case _:
            raise SettingsError(
                Message(
                    "{command} cannot take the arguments {values}",
                    "{command} 不能接受参数 {values}",
                    command=command,
                    values=f"{values!r:.80}",
                )
            )
