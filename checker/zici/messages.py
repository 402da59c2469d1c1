"""Sentences for the user, each written in English and in Chinese."""

import errno
from collections.abc import Callable


class Message:
    """Two templates and the values for their fields. A value may be another message.

    `str` gives the English, and `zici.reports.wording.translated` the user's language.
    """

    def __init__(self, english: str, chinese: str, /, **values: object) -> None:
        self.english, self.chinese, self.values = english, chinese, values

    def filled(self, **values: object) -> Message:
        return Message(self.english, self.chinese, **self.values, **values)

    def render(self, template_of: Callable[[Message], str]) -> str:
        values = {
            name: value.render(template_of) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return template_of(self).format(**values)

    def __str__(self) -> str:
        return self.render(lambda message: message.english)


def about(subject: object, message: Message) -> Message:
    """The message after the name of its file, or of another source."""
    return Message("{subject}: {message}", "{subject}：{message}", subject=subject, message=message)


def counted(count: int, english: str, chinese: str) -> Message:
    """Such as "2 files". `chinese` includes the measure word."""
    plural = "" if count == 1 else "s"
    return Message(f"{{count}} {english}{plural}", f"{{count}} {chinese}", count=count)


_SYSTEM_ERRORS = {
    errno.ENOENT: "没有这个文件或文件夹",
    errno.EACCES: "没有权限",
    errno.EPERM: "没有权限",
    errno.EISDIR: "这是一个文件夹",
    errno.ENOTDIR: "路径中有一项不是文件夹",
    errno.ENOSPC: "磁盘已满",
    errno.EROFS: "文件系统是只读的",
    errno.EFBIG: "文件太大",
    errno.ENAMETOOLONG: "文件名太长",
    errno.ELOOP: "链接形成了循环",
}


def system_error(error: OSError) -> Message:
    chinese = _SYSTEM_ERRORS.get(error.errno or 0, "系统错误（{cause}）")
    return Message("{cause}", chinese, cause=error.strerror or str(error))


def internal_error(error: Exception) -> Message:
    return Message("zici failed with {error}", "zici 内部出错：{error}", error=f"{error!r:.200}")


def language_of(locale: str | None) -> str:
    """The language of messages for a locale such as zh-Hant, zh_CN.UTF-8 or de."""
    parts = (locale or "").lower().replace("_", "-").partition(".")[0].split("-")
    if parts[0] != "zh":
        return "en"
    return "zh-TW" if {"tw", "hk", "mo", "hant"} & set(parts) and "hans" not in parts else "zh-CN"
