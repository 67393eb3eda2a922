"""A progress bar on stderr."""

import sys
import time
from typing import Self

from tictactoe import ansi
from tictactoe.terminal.streams import takes_escapes, window_size

_QUIET_START_SECONDS = 0.3
_SECONDS_BETWEEN_DRAWS = 0.1
_BAR_WIDTH = 20


class ProgressBar:
    """A bar that appears on a terminal once work has taken a while, and is erased at the end."""

    def __init__(self, unit: str, total: int, enabled: bool = True) -> None:
        self._unit = unit
        self._total = total
        self._enabled = enabled and takes_escapes(sys.stderr)
        self._began = time.monotonic()
        self._next_draw = self._began + _QUIET_START_SECONDS
        self._drawn = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.erase()

    def erase(self) -> None:
        """Clear the line, so that something else can be printed. The next update redraws it."""
        if self._drawn:
            self._draw("")
            self._drawn = False

    def update(self, done: int, total: int | None = None, note: str = "") -> None:
        """Redraw the bar with `done` units finished. Give `total` only if it has changed.

        A `note` says what is holding the work up. It is shown in place of the speed and time left.
        """
        now, total = time.monotonic(), total or self._total
        if not self._enabled or now < self._next_draw or not (done or note):
            return
        self._next_draw = now + _SECONDS_BETWEEN_DRAWS
        bar = ("█" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, "░")
        self._draw(f"{bar} {done:,}/{total:,} {self._unit}  {note or self._pace(done, total, now)}")

    def _pace(self, done: int, total: int, now: float) -> str:
        rate = done / (now - self._began)
        minutes, seconds = divmod(round((total - done) / rate), 60)
        speed = f"{rate:,.0f}" if rate >= 10 else f"{rate:.1f}"
        return f"{speed}/s  {minutes}:{seconds:02} left"

    def _draw(self, text: str) -> None:
        self._drawn = True
        print(
            f"\r{text[: window_size()[0] - 1]}{ansi.CLEAR_TO_LINE_END}",
            end="",
            file=sys.stderr,
            flush=True,
        )
