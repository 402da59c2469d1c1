"""All arithmetic between protocol positions and offsets in code points."""

from lsprotocol.types import Position, Range

from zici.documents.lines import Lines

#: For each position encoding, its codec and the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    """The positions of one version of a text."""

    def __init__(self, lines: Lines, encoding: str) -> None:
        self._lines = lines
        self._codec, self._unit = _CODECS[encoding]
        self._last = (0, 0)  # an offset and its column, so that a long line is measured once

    def _units(self, start: int, end: int) -> int:
        return len(self._lines.text[start:end].encode(self._codec, "surrogatepass")) // self._unit

    def position(self, offset: int) -> Position:
        line, column = self._lines.locate(offset)
        start, units = self._last
        if not offset - column <= start <= offset:
            start, units = offset - column, 0
        self._last = offset, units + self._units(start, offset)
        return Position(line, self._last[1])

    def range(self, start: int, end: int) -> Range:
        return Range(self.position(start), self.position(end))

    def offset(self, position: Position) -> int:
        """A position past the end of a line or text is its end; inside a character, its start."""
        if position.line >= len(self._lines):
            return len(self._lines.text)
        low, high = self._lines.span(position.line)
        high, left = min(high, low + position.character), position.character
        while low < high:
            middle = (low + high + 1) // 2
            if (units := self._units(low, middle)) <= left:
                low, left = middle, left - units
            else:
                high = middle - 1
        return low
