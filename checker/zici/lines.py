"""Lines of a text. Only \\n, \\r\\n and \\r end one, as in the Language Server Protocol."""

from bisect import bisect_right
from itertools import accumulate


class Lines:
    def __init__(self, text: str) -> None:
        self.text = text
        plain = text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text
        self._starts = [0, *accumulate([len(line) + 1 for line in plain.split("\n")[:-1]])]

    def __len__(self) -> int:
        return len(self._starts)

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 0, in code points."""
        line = bisect_right(self._starts, offset) - 1
        return line, offset - self._starts[line]

    def span(self, line: int) -> tuple[int, int]:
        """Where a line starts, and where its line end starts."""
        if line + 1 == len(self):
            return self._starts[line], len(self.text)
        following = self._starts[line + 1]
        return self._starts[line], following - 1 - self.text.endswith("\r\n", 0, following)
