"""The keys of the settings, and which values each takes."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from zici.errors import SettingsError
from zici.findings import Context
from zici.messages import Message, about
from zici.prose import SYNTAXES
from zici.rules import PROFILES, RULES
from zici.settings.patterns import Patterns, valid_pattern

MODELS = ("auto", "bundled", "full")
SEVERITIES = ("error", "warning", "information", "hint")
LANGUAGES = ("en", "zh-CN", "zh-TW")
CONTEXT_SIZES = (1, 2, 3, 5, 10)
TABLES = ("rules", "replacements", "syntaxes")


class Key(NamedTuple):
    valid: Callable[[Any], bool]
    wanted: Message


def _one_of(choices: Collection[object]) -> Key:
    def valid(value: object) -> bool:
        return any(type(value) is type(choice) and value == choice for choice in choices)

    listed = ", ".join(map(str, choices))
    return Key(valid, Message("one of {listed}", "以下之一：{listed}", listed=listed))


def _list(valid: Callable[[Any], bool], english: str, chinese: str, example: str) -> Key:
    return Key(
        lambda value: isinstance(value, list | tuple | set | frozenset) and all(map(valid, value)),
        Message(f"a list of {english}, such as {{x}}", f"{chinese}的列表，例如 {{x}}", x=example),
    )


def _is_table(value: object, valid: Callable[[Any, Any], bool]) -> bool:
    return isinstance(value, Mapping) and all(valid(*item) for item in value.items())


def _is_context(value: Any) -> bool:
    fields = _is_table(value, lambda name, text: name in Context._fields and isinstance(text, str))
    return fields and "text" in value


def _is_switch(rule: object, on: object) -> bool:
    return rule in RULES and isinstance(on, bool)


def _is_replacement(old: object, new: object) -> bool:
    return isinstance(old, str) and isinstance(new, str) and bool(old.strip()) and new.isprintable()


def _is_mapping_to_syntax(pattern: object, syntax: object) -> bool:
    return valid_pattern(pattern) and isinstance(syntax, str) and syntax in SYNTAXES


KEYS = {
    "profile": _one_of(PROFILES),
    "models": _one_of(MODELS),
    "sensitivity": Key(
        lambda value: type(value) in (int, float) and 0 <= value <= 1,
        Message("a number from 0 to 1", "介于 0 和 1 之间的数"),
    ),
    "rules": Key(
        lambda value: _is_table(value, _is_switch),
        Message(
            "a table that sets {rules} to true or false",
            "一张表，把 {rules} 设为 true 或 false",
            rules=", ".join(RULES),
        ),
    ),
    "words": _list(lambda word: isinstance(word, str), "strings", "字符串", '["字词"]'),
    "replacements": Key(
        lambda value: _is_table(value, _is_replacement),
        Message(
            "a table of strings, such as {example}",
            "字符串组成的表，例如 {example}",
            example='{ "登陆账号" = "登录账号" }',
        ),
    ),
    "ignore": _list(
        _is_context, "tables", "表", '[{ before = "很", text = "高心", after = "。" }]'
    ),
    "exclude": _list(valid_pattern, "patterns", "路径模式", '["drafts/"]'),
    "syntaxes": Key(
        lambda value: _is_table(value, _is_mapping_to_syntax),
        Message(
            "a table that sets patterns, such as {example}, to one of {syntaxes}",
            "一张表，把 {example} 这样的路径模式设为以下之一：{syntaxes}",
            example='"*.mdx"',
            syntaxes=", ".join(SYNTAXES),
        ),
    ),
    "context_size": _one_of(CONTEXT_SIZES),
    "severity": _one_of(SEVERITIES),
    "language": _one_of(LANGUAGES),
}


def _misplaced(value: object) -> str | None:
    """A setting that was typed below a table's header, and so landed in that table."""
    table = value[-1] if isinstance(value, list) and value else value
    if not isinstance(table, Mapping):
        return None
    return next((key for key in KEYS if key in table and KEYS[key].valid(table[key])), None)


def _mistake(key: str, value: object) -> Message | None:
    if key not in KEYS:
        unknown = Message(
            "unknown key {key!r}; the keys are {keys}", "没有 {key!r} 这个键；可用的键有 {keys}"
        )
        return unknown.filled(key=key, keys=", ".join(KEYS))
    if stray := _misplaced(value):
        return Message(
            "{stray} is inside the table {key}; move it above that table's header",
            "{stray} 写在了 {key} 表里；请把它移到表头上方",
            stray=stray,
            key=key,
        )
    if not KEYS[key].valid(value):
        wrong = Message(
            "{key} must be {wanted}, not {value}", "{key} 必须是{wanted}，而不是 {value}"
        )
        return wrong.filled(key=key, wanted=KEYS[key].wanted, value=f"{value!r:.60}")
    return None


def parse(values: object, source: object, folder: Path | None) -> dict[str, Any]:
    """One source's values, in the types that `Settings` holds.

    `source` is for messages, and `folder` is where patterns of paths start.
    """
    if not isinstance(values, Mapping):
        mistake = Message("the settings must be a table of keys and values", "设置必须是键值表")
        raise SettingsError(about(source, mistake))
    parsed: dict[str, Any] = {}
    for key, value in values.items():
        if key in TABLES and value == []:
            continue  # Lua has one empty table for both
        if problem := _mistake(key, value):
            raise SettingsError(about(source, problem))
        if key == "words":
            parsed[key] = frozenset(value)
        elif key == "ignore":
            parsed[key] = frozenset(Context(**context) for context in value)
        elif key == "exclude":
            parsed[key] = frozenset([Patterns(tuple(value), folder)])
        elif key == "syntaxes":
            parsed[key] = tuple((Patterns((line,), folder), name) for line, name in value.items())
        else:
            parsed[key] = dict(value) if key in TABLES else value
    return parsed
