"""Progress bars, on a terminal only, for work that is slow enough to need one."""

import sys

DELAY_SECONDS = 1.0


class Progress:
    def __init__(self, size: int) -> None:
        self._bar, self._done = None, 0
        if size and sys.stderr.isatty():
            from tqdm import tqdm

            layout = "zici: {percentage:3.0f}%|{bar}| {remaining}"
            self._bar = tqdm(
                total=size, leave=False, delay=DELAY_SECONDS, bar_format=layout, miniters=0
            )

    def within(self, size: float) -> None:
        """So many bytes of the current file are checked."""
        if self._bar is not None:
            self._bar.update(self._done + int(size) - self._bar.n)

    def finished(self, size: int) -> None:
        self._done += size
        self.within(0)

    def clear(self) -> None:
        """Make room for other output. The next step draws the bar again."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


class DownloadProgress:
    """A bar on a terminal. A program that reads the pipe gets a line such as `42%` at each step."""

    def __init__(self) -> None:
        self._bar, self._percent = Progress(100), -1

    def show(self, share: float) -> None:
        percent = int(100 * share)
        self._bar.within(percent)
        if percent != self._percent and not sys.stderr.isatty():
            print(f"{percent}%", file=sys.stderr, flush=True)
        self._percent = percent

    def close(self) -> None:
        self._bar.close()
