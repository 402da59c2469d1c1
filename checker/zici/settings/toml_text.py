"""Small changes to the text of a TOML file, which leave every other byte where it is."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

import tree_sitter_toml
from tree_sitter import Language, Node, Parser

#: The keys that lead to a value, from the top of the file.
KeyPath = tuple[str, ...]

_TOML = Language(tree_sitter_toml.language())
_INDENT = "    "


def literal(value: object) -> str:
    """A string, a boolean or a table of those, as TOML. Its escapes are JSON's, and one more."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {literal(own)}" for key, own in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _source(node: Node) -> str:
    return (node.text or b"").decode().rstrip()


def _keys(node: Node) -> KeyPath:
    """Those of a pair or of a table's header."""
    keys, table = [], tomllib.loads(f"{_source(_parts(node)[0])} = 0")
    while isinstance(table, dict):
        ((key, table),) = table.items()
        keys.append(key)
    return tuple(keys)


def _pairs(table: Node) -> list[Node]:
    return [child for child in table.named_children if child.type == "pair"]


def _value(node: Node) -> Any:
    if node.type == "table_array_element":
        return tomllib.loads("\n".join(map(_source, _pairs(node))))
    return tomllib.loads(f"value = {_source(node)}")["value"]


def _tables(table: Node, path: KeyPath) -> Iterator[tuple[KeyPath, Node]]:
    """A table and those in it, whether they have a header or braces."""
    yield path, table
    for child in table.named_children:
        if child.type == "table":
            yield from _tables(child, _keys(child))
        elif child.type == "pair" and _parts(child)[1].type == "inline_table":
            yield from _tables(_parts(child)[1], path + _keys(child))


class TomlText:
    """A valid file. Each method gives the changed file, and leaves this one as it is."""

    def __init__(self, data: bytes) -> None:
        self._data, self._line_end = data, "\r\n" if b"\r\n" in data else "\n"
        self._root = Parser(_TOML).parse(data).root_node
        self._tables = list(_tables(self._root, ()))
        self._pairs = {
            path + _keys(pair): pair for path, table in self._tables for pair in _pairs(table)
        }

    def _spliced(self, *changes: tuple[int, int, str]) -> bytes:
        """The changes are in order."""
        data = self._data
        for start, end, new in reversed(changes):
            data = data[:start] + new.replace("\n", self._line_end).encode() + data[end:]
        return data

    def _before_on_line(self, at: int) -> bytes:
        return self._data[self._data.rfind(b"\n", 0, at) + 1 : at]

    def _after_on_line(self, at: int) -> bytes:
        return self._data[at:].partition(b"\n")[0].removesuffix(b"\r")

    def _with_section(self, section: str) -> bytes:
        gap = "" if not self._data else "\n" if self._data.endswith(b"\n") else "\n\n"
        return self._spliced((len(self._data), len(self._data), f"{gap}{section}\n"))

    def _with_last(self, container: Node, item: str) -> bytes:
        """One more item in an array or between braces, on its own line if the bracket has one."""
        items, closing = _parts(container), container.children[-1].start_byte
        tokens = [child for child in container.children[:-1] if child.type != "comment"]
        end = tokens[-1].end_byte
        comma = "," if items and tokens[-1].type != "," else ""
        margin = self._before_on_line(closing)
        if margin.strip():
            return self._spliced((end, end, f"{comma} {item}" if items else item))
        indent = self._before_on_line(items[-1].start_byte) if items else b"["
        line = f"{_INDENT if indent.strip() else indent.decode()}{item},\n"
        start = closing - len(margin)
        return self._spliced((end, end, comma), (start, start, line))

    def _home(self, parent: KeyPath) -> tuple[KeyPath, Node] | None:
        """The table in which a new key of `parent` must be written, if one is there already."""
        for path, table in sorted(self._tables, key=lambda found: -len(found[0])):
            if parent[: len(path)] == path:
                dotted = any((path + _keys(own))[: len(parent)] == parent for own in _pairs(table))
                if path == parent or dotted or table.type == "inline_table":
                    return path, table
        return None

    def _with_pair(self, path: KeyPath, value: str) -> bytes:
        if not (home := self._home(path[:-1])):
            return self._with_section(f"[{'.'.join(path[:-1])}]\n{path[-1]} = {value}")
        outer, table = home
        pair = f"{'.'.join(path[len(outer) :])} = {value}"
        if table.type == "inline_table":
            return self._with_last(table, re.sub(r",?\n *", "", pair))
        if pairs := _pairs(table):
            last = _parts(pairs[-1])[1].end_byte
        elif table.type == "table":
            last = _parts(table)[0].end_byte
        else:
            return self._with_first_pair(pair)
        end = last + len(self._after_on_line(last))
        return self._spliced((end, end, f"\n{pair}"))

    def _with_first_pair(self, pair: str) -> bytes:
        """Above the first header, and above the comment lines that stand right on it."""
        if not (tables := _parts(self._root)):
            return self._with_section(pair)
        lines = self._data[: tables[0].start_byte].split(b"\n")[:-1]
        while lines and lines[-1].strip() and not lines[-1].startswith(b"#:schema"):
            lines.pop()
        start = sum(len(line) + 1 for line in lines)
        return self._spliced((start, start, f"{pair}\n\n"))

    def _array_sections(self, path: KeyPath) -> list[Node]:
        sections = (child for child in self._root.children if child.type == "table_array_element")
        return [section for section in sections if _keys(section) == path]

    def _without(self, node: Node) -> bytes:
        """Less an item or a pair, with its comma, and with its line if nothing else is on it."""
        last = _parts(node)[-1] if node.type == "table_array_element" else node
        start, end = node.start_byte, (_parts(last)[1] if last.type == "pair" else last).end_byte
        siblings = [c for c in node.parent.children if c.type != "comment"] if node.parent else []
        place = siblings.index(node)
        commas = [c for c in siblings[max(place - 1, 0) : place + 2] if c.type == ","]
        cuts = [(commas[-1].start_byte, commas[-1].end_byte, "")] if commas else []
        if cuts and cuts[0][0] == end:
            end = cuts.pop()[1]
        before, after = self._before_on_line(start), self._after_on_line(end)
        if not (before + after).strip():
            start, end = start - len(before), end + len(after) + len(self._line_end)
        return self._spliced(*sorted([(start, end, ""), *cuts]))

    def with_value(self, path: KeyPath, value: object) -> bytes:
        if path not in self._pairs:
            return self._with_pair(path, literal(value))
        return self._spliced((*_parts(self._pairs[path])[1].byte_range, literal(value)))

    def without_value(self, path: KeyPath) -> bytes:
        return self._without(self._pairs[path])

    def with_item(self, path: KeyPath, item: Any) -> bytes:
        if path in self._pairs:
            return self._with_last(_parts(self._pairs[path])[1], literal(item))
        if self._array_sections(path):
            pairs = (f"{key} = {literal(value)}" for key, value in item.items())
            return self._with_section("\n".join([f"[[{'.'.join(path)}]]", *pairs]))
        return self._with_pair(path, f"[\n{_INDENT}{literal(item)},\n]")

    def without_item(self, path: KeyPath, item: object) -> bytes:
        listed = self._pairs.get(path)
        nodes = _parts(_parts(listed)[1]) if listed else self._array_sections(path)
        return self._without(next(node for node in reversed(nodes) if _value(node) == item))
