"""A progress bar on stderr."""

import sys
import time
from typing import Self

from tictactoe import ansi
from tictactoe.terminal.streams import takes_escapes, window_size

_QUIET_START_SECONDS = 0.3
_SECONDS_BETWEEN_DRAWS = 0.1
_BAR_WIDTH = 20


class Progress:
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
        if self._drawn:
            self._draw("")

    def update(self, done: int, total: int | None = None) -> None:
        """Say how much is done, and the new total if that has changed."""
        now, total = time.monotonic(), total or self._total
        if not self._enabled or now < self._next_draw or not done:
            return
        self._next_draw = now + _SECONDS_BETWEEN_DRAWS
        rate = done / (now - self._began)
        minutes, seconds = divmod(round((total - done) / rate), 60)
        bar = ("█" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, "░")
        speed = f"{rate:,.0f}" if rate >= 10 else f"{rate:.1f}"
        self._draw(f"{bar} {done:,}/{total:,} {self._unit}  {speed}/s  {minutes}:{seconds:02} left")

    def _draw(self, text: str) -> None:
        self._drawn = True
        print(
            f"\r{text[: window_size()[0] - 1]}{ansi.CLEAR_TO_LINE_END}",
            end="",
            file=sys.stderr,
            flush=True,
        )
