"""What the server shows the user, in the user's language."""

from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types

from zici.messages import Message
from zici.reports.wording import translated
from zici_server.protocol import Protocol

_ZERO_WIDTH_SPACE = "\u200b"


def _text(message: Message, language: str) -> str:
    """VS Code would make a link of [a](b) in a word or in a file's name."""
    return "zici: " + translated(message, language).replace("](", f"]{_ZERO_WIDTH_SPACE}(")


class Window:
    def __init__(self, protocol: Protocol) -> None:
        self._protocol = protocol
        self._complaints: set[str] = set()

    def show(self, kind: types.MessageType, message: Message, language: str) -> None:
        shown = types.ShowMessageParams(kind, _text(message, language))
        self._protocol.notify(types.WINDOW_SHOW_MESSAGE, shown)

    def complain(self, message: Message, language: str) -> None:
        """Tell the user once, rather than at every keystroke."""
        if str(message) not in self._complaints:
            self._complaints.add(str(message))
            self.show(types.MessageType.Error, message, language)

    def forget_complaints(self) -> None:
        self._complaints.clear()

    async def offer(
        self, message: Message, buttons: Sequence[Message], language: str
    ) -> Message | None:
        """The button that the user presses, if any."""
        by_title = {translated(button, language): button for button in buttons}
        items = [types.MessageActionItem(title) for title in by_title]
        question = types.ShowMessageRequestParams(
            types.MessageType.Info, _text(message, language), items
        )
        match await self._protocol.ask(types.WINDOW_SHOW_MESSAGE_REQUEST, question):
            case {"title": str(title)}:
                return by_title.get(title)
        return None

    async def open(self, path: Path) -> None:
        wanted = types.ShowDocumentParams(path.as_uri(), take_focus=True)
        await self._protocol.ask(types.WINDOW_SHOW_DOCUMENT, wanted)
