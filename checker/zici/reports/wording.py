"""Put messages and findings into the user's language."""

from functools import cache

from zici.chinese.script import converter
from zici.findings import Reason
from zici.messages import Message
from zici.rules import RULES

_TAIWANESE_QUOTES = str.maketrans("“”", "「」")


@cache
def _for_taiwan(template: str) -> str:
    return converter("s2twp")(template).translate(_TAIWANESE_QUOTES)


def translated(message: Message, language: str) -> str:
    """Only the templates are converted to Traditional. The user's own text stays as it is."""
    if language == "zh-TW":
        return message.render(lambda part: _for_taiwan(part.chinese))
    if language == "zh-CN":
        return message.render(lambda part: part.chinese)
    return str(message)


def finding_message(rule: str, reason: Reason, language: str) -> str:
    proposal = Message(" Try “{meant}”.", "可以试试“{meant}”。", meant=reason.meant)
    message = (
        RULES[rule]
        .reasons[reason.kind]
        .filled(
            written=reason.written,
            meant=reason.meant,
            proposal=proposal if reason.meant else "",
            pattern=reason.pattern,
        )
    )
    return translated(message, language)


def fix_title(written: str, new: str, language: str) -> str:
    if not new:
        title = Message("Delete “{text}”", "删除“{text}”", text=written)
    elif not written:
        title = Message("Insert “{text}”", "插入“{text}”", text=new)
    else:
        title = Message("Change to “{text}”", "改为“{text}”", text=new)
    return translated(title, language)
