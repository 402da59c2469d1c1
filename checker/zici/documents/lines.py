"""Lines of a text. Only \\n, \\r\\n and \\r end one, as in the Language Server Protocol."""

from bisect import bisect_right
from itertools import accumulate


def _starts(text: str, low: int, high: int) -> list[int]:
    """Those of the lines that start from `low`, which is one, up to `high`."""
    part = text[low:high]
    plain = part.replace("\r\n", " \n").replace("\r", "\n") if "\r" in part else part
    return list(accumulate([len(line) + 1 for line in plain.split("\n")[:-1]], initial=low))


class Lines:
    def __init__(self, text: str, starts: list[int] | None = None) -> None:
        self.text, self._starts = text, starts or _starts(text, 0, len(text))

    def edited(self, start: int, end: int, new: str) -> Lines:
        """After an edit. The lines beside it are read again too, since it may join a \\r\\n."""
        text, shift = self.text[:start] + new + self.text[end:], len(new) - (end - start)
        first, following = max(self.locate(start)[0] - 1, 0), self.locate(end)[0] + 1
        later = [at + shift for at in self._starts[following:]]
        changed = _starts(text, self._starts[first], later[0] if later else len(text))
        return Lines(text, self._starts[:first] + changed + later[1:])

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
