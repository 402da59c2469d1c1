"""A saved file's bytes to its text, and back."""

import codecs
import re
from dataclasses import dataclass
from typing import BinaryIO

from zici.errors import BinaryFileError, ZiciError
from zici.messages import Message

#: The most characters in one text.
SIZE_LIMIT = 5_000_000
TOO_LARGE = Message(
    "too large: zici checks up to {limit:,} characters at a time",
    "太大：zici 一次最多检查 {limit:,} 个字符",
    limit=SIZE_LIMIT,
)
_MOST_BYTES = 4 * SIZE_LIMIT
_BOM = "\ufeff"
#: What writers of Chinese and English save, and Japanese and Korean so as not to take them for GBK.
#: With more single-byte encodings, one of them would always fit a damaged UTF-8 file.
_USUAL = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp1252", "cp932", "cp949"),
)
#: The detector would take a page of code with one line of GBK for English, and a colored log for
#: binary. So it sees only the ends of each run of ASCII, cut in whole units of UTF-32.
_ASCII_MIDDLE = re.compile(rb"([\t-~]{6})(?:[\t-~]{4}(?=[\t-~]{6}))++")
_NO_CONTROLS = bytes.maketrans(b"\x1a\x1b", b"  ")
_ADVICE = Message(
    "name its encoding with --encoding, such as gb18030, big5, utf-16 or cp1252",
    "请用 --encoding 指定编码，例如 gb18030、big5、utf-16 或 cp1252",
)


@dataclass(frozen=True)
class Decoded:
    data: bytes
    encoding: str
    #: Without a byte order mark, and with its line ends unchanged.
    text: str

    def encode(self, new: str) -> bytes:
        """Encode `new` in just the way that gives `data` for `text`, byte order and mark too."""
        name = codecs.lookup(self.encoding).name.removesuffix("-sig")
        for exact in (f"{name}-le", f"{name}-be") if name in ("utf-16", "utf-32") else (name,):
            for mark in ("", _BOM):
                if (mark + self.text).encode(exact, "replace") == self.data:
                    return _encode(mark + new, exact)
        raise ZiciError(
            Message(
                "saving it as {name} would change bytes other than the fixes",
                "按 {name} 保存会改动修改之外的字节",
                name=name,
            )
        )


def _encode(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        lacking = Message("{name} has no “{character}”", "{name} 中没有“{character}”")
        raise ZiciError(lacking.filled(name=encoding, character=text[error.start])) from error


def read_bytes(file: BinaryIO) -> bytes:
    if len(data := file.read(_MOST_BYTES + 1)) > _MOST_BYTES:
        raise ZiciError(TOO_LARGE)
    return data


def _detected(data: bytes) -> str | None:
    import chardet  # the editor never needs it

    return chardet.detect(
        _ASCII_MIDDLE.sub(rb"\1", data.translate(_NO_CONTROLS)),
        max_bytes=_MOST_BYTES,
        compat_names=False,
        include_encodings=_USUAL,
        no_match_encoding="utf-8",
    )["encoding"]


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    name = encoding or _detected(data)
    try:
        if name and "\0" not in (text := data.decode(name).removeprefix(_BOM)):
            return Decoded(data, name, text)
    except UnicodeError as error:
        if b"\0" not in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            invalid = Message("not valid {name}; {advice}", "不是有效的 {name}；{advice}")
            raise ZiciError(invalid.filled(name=name, advice=_ADVICE)) from error
    binary = Message(
        "binary; if it is text, remove any NUL characters, or {advice}",
        "是二进制文件；如果它是文本，请删除其中的 NUL 字符，或者{advice}",
    )
    raise BinaryFileError(binary.filled(advice=_ADVICE))
