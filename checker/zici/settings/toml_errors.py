"""Say what is wrong with a file that is not TOML, and how to mend it."""

import re
import tomllib

from zici.messages import Message

_LINE = re.compile(r"at line (\d+)")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"|\'[^\']*\'|#.*')


def _hint(problem: str, line: str) -> Message:
    outside_strings = _STRING.sub("", line)
    if problem.startswith(
        ("Cannot declare", "Cannot overwrite", "Cannot mutate", "Cannot redefine")
    ):
        return Message(
            "It is set twice: merge the two",
            "同一项设置了两次，请合并",
        )
    if re.search("[，＝［］【】｛｝：]", outside_strings):
        return Message(
            "Commas, brackets and = must be half-width",
            "逗号、括号和等号必须用半角",
        )
    if not outside_strings.isascii():
        return Message(
            "Chinese needs straight quotes, also as a key",
            "中文要放在半角直引号里，作为键时也一样",
        )
    if "\\" in line:
        return Message("Write paths with /", "路径请用 / 分隔")
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", outside_strings):
        return Message("Write true and false in lower case", "true 和 false 必须小写")
    if re.search(r"=[\s\[]*[A-Za-z*]", outside_strings):
        return Message("Text needs straight quotes", "文字要放在半角直引号里")
    return Message("Check the commas, quotes and brackets there", "请检查那里的逗号、引号和括号")


def explained(error: tomllib.TOMLDecodeError, text: str) -> Message:
    lines, place = text.split("\n"), _LINE.search(str(error))
    number = int(place[1]) if place else len(lines)
    return Message(
        "{error}. {hint}",
        "第 {number} 行不是有效的 TOML。{hint}",
        error=str(error),
        number=number,
        hint=_hint(str(error), lines[number - 1]),
    )
