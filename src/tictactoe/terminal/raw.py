"""Entering raw mode, and restoring the terminal on any exit.

Windows has no termios. There `supports_raw_mode` is false, and the program uses line mode.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from typing import Any

from tictactoe import ansi

_ENTER = ansi.ALTERNATE_SCREEN + ansi.HIDE_CURSOR + ansi.WRAP_OFF + ansi.MOUSE_ON + ansi.PASTE_ON
_LEAVE = (
    ansi.RESET
    # A terminal with no alternate screen would otherwise keep showing the last frame.
    + ansi.CLEAR_SCREEN
    + ansi.move_to(0, 0)
    + ansi.PASTE_OFF
    + ansi.MOUSE_OFF
    + ansi.WRAP_ON
    + ansi.SHOW_CURSOR
    + ansi.MAIN_SCREEN
)
_INPUT_FLAGS, _LOCAL_FLAGS, _SPECIAL_CHARACTERS = 0, 3, 6


def supports_raw_mode() -> bool:
    """Tell whether stdin and stdout are a terminal that can be put in raw mode."""
    try:
        import termios  # noqa: F401
    except ImportError:
        return False
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


class RawMode:
    """Switches the terminal between its original mode and raw mode."""

    def __init__(self) -> None:
        import termios

        self._fd = sys.stdin.fileno()
        self._found = termios.tcgetattr(self._fd)

    def enter(self) -> None:
        """Turn off line buffering and echo. Ctrl-C and Ctrl-Z still send their signals."""
        import termios

        mode = deepcopy(self._found)
        mode[_INPUT_FLAGS] &= ~(termios.IXON | termios.ICRNL)  # Or Ctrl-S would freeze the screen.
        mode[_LOCAL_FLAGS] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
        mode[_SPECIAL_CHARACTERS][termios.VMIN] = 1
        mode[_SPECIAL_CHARACTERS][termios.VTIME] = 0
        self._switch(mode, _ENTER)

    def leave(self) -> None:
        """Restore the original mode and the main screen."""
        self._switch(self._found, _LEAVE)

    def _switch(self, mode: list[Any], escapes: str) -> None:
        import termios

        # Both steps fail if the terminal has been closed. `termios.error` is not an `OSError`.
        with suppress(termios.error):
            termios.tcsetattr(self._fd, termios.TCSANOW, mode)
        with suppress(OSError):
            sys.stdout.write(escapes)
            sys.stdout.flush()


@contextmanager
def raw_terminal() -> Iterator[RawMode]:
    """Take over the terminal for the block, and restore it on any exit, Ctrl-C included.

    Signals that end a process skip `finally`; enter `caught_signals` first to cover those too.
    """
    mode = RawMode()
    try:
        mode.enter()
        yield mode
    finally:
        mode.leave()
