"""Full-screen mode: drawing frames on the whole terminal, and waiting for its events."""

import os
import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tictactoe.terminal.display import Display
from tictactoe.terminal.events import Closed, Key, Resize, TerminalEvent
from tictactoe.terminal.keys import KeyDecoder
from tictactoe.terminal.raw import RawMode, raw_terminal
from tictactoe.terminal.signals import ENDING_SIGNALS, Signals, caught_signals, ending_event
from tictactoe.terminal.streams import window_size

_READ_BYTES = 4096


class FullScreen:
    """A terminal in raw mode. `full_screen` makes one."""

    def __init__(self, mode: RawMode, signals: Signals, wake_pipe: tuple[int, int]) -> None:
        self._mode = mode
        self._signals = signals
        self._woken, self._waker = wake_pipe
        self._keyboard = sys.stdin.fileno()
        self._display = Display(sys.stdout)
        self._decoder = KeyDecoder()
        self._last_read = 0.0

    def show(self, frame: str) -> None:
        """Draw a frame. If the terminal has gone, the next `wait` returns `Closed`."""
        with suppress(OSError):
            self._display.show(frame)

    def wake(self) -> None:
        """Make `wait` return at once. Any thread may call this."""
        with suppress(OSError):
            os.write(self._waker, b"\0")

    def wait(self, timeout: float | None) -> list[TerminalEvent]:
        """Sleep until input, a signal, a `wake` or the timeout, and return the events that came."""
        limits = [limit for limit in (timeout, self._patience_left()) if limit is not None]
        watched = [self._keyboard, self._woken]
        ready = select.select(watched, [], [], max(0, min(limits)) if limits else None)[0]
        events: list[TerminalEvent] = []
        if self._woken in ready:
            os.read(self._woken, _READ_BYTES)
        while self._signals.arrived:
            events.append(self._on_signal(self._signals.arrived.popleft()))
        # Ctrl-C empties the input queue, so the keyboard may no longer be ready to read.
        if select.select([self._keyboard], [], [], 0)[0]:
            events += self._read_keys()
        elif (left := self._patience_left()) is not None and left <= 0:
            events += self._decoder.flush()
        return [self._repaint() if event == Key("ctrl-l") else event for event in events]

    def _patience_left(self) -> float | None:
        """Return the seconds left to wait for the rest of an escape sequence, if one is open."""
        patience = self._decoder.patience
        return None if patience is None else self._last_read + patience - time.monotonic()

    def _read_keys(self) -> list[TerminalEvent]:
        # This bypasses `sys.stdin`, because `select` cannot see what that has buffered.
        try:
            data = os.read(self._keyboard, _READ_BYTES)
        except OSError:
            data = b""
        self._last_read = time.monotonic()
        return self._decoder.feed(data) if data else [Closed()]

    def _on_signal(self, number: int) -> TerminalEvent:
        """Act on a signal, and return its event. Ctrl-Z restores the terminal and suspends."""
        if number == signal.SIGTSTP:
            self._mode.leave()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)  # Returns at `fg`.
            signal.signal(signal.SIGTSTP, handler)
        if number in (signal.SIGTSTP, signal.SIGCONT):
            self._mode.enter()
        elif number != signal.SIGWINCH:
            return ending_event(number)
        return self._repaint()

    def _repaint(self) -> Resize:
        self._display.forget()
        return Resize(*window_size())


@contextmanager
def full_screen() -> Iterator[FullScreen]:
    """Take over the terminal; it is restored however the block ends."""
    # A handler that only sets a flag would not wake `select`. A byte down this pipe does.
    # It is never closed, since a search thread may still write to it.
    wake_pipe = os.pipe()
    os.set_blocking(wake_pipe[1], False)
    before = signal.set_wakeup_fd(wake_pipe[1], warn_on_full_buffer=False)
    try:
        with (
            caught_signals(*ENDING_SIGNALS, "SIGWINCH", "SIGTSTP", "SIGCONT") as signals,
            raw_terminal() as mode,
        ):
            yield FullScreen(mode, signals, wake_pipe)
    finally:
        signal.set_wakeup_fd(before)
