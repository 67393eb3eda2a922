"""Queueing signals, so that the loop handles them between steps."""

import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeVar

from tictactoe.terminal.events import Closed, Interrupt

ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_SIGNAL_STATUS_BASE = 128
_Result = TypeVar("_Result")


class _WokenError(BaseException):
    """A signal has interrupted `unless_signalled`."""


class Signals:
    """A queue of the signals that have arrived, oldest first."""

    def __init__(self) -> None:
        self.arrived: deque[int] = deque()
        self._waiting = False

    def handle(self, number: int, _frame: FrameType | None) -> None:
        """Queue a signal. It interrupts only `unless_signalled`, so a save is never cut short."""
        self.arrived.append(number)
        if self._waiting:
            self._waiting = False
            raise _WokenError

    def unless_signalled(self, wait: Callable[[], _Result]) -> _Result | None:
        """Call `wait`, which may block. Return its result, or None if a signal comes first."""
        try:
            try:
                self._waiting = True
                return None if self.arrived else wait()
            finally:
                self._waiting = False
        except _WokenError:
            return None


def ending_event(number: int) -> Interrupt | Closed:
    """Return the event for one of the `ENDING_SIGNALS`."""
    return Interrupt() if number == signal.SIGINT else Closed(_SIGNAL_STATUS_BASE + number)


@contextmanager
def caught_signals(*names: str) -> Iterator[Signals]:
    """Queue the named signals during the block.

    A signal is skipped if this system lacks it, or if it is being ignored, as under `nohup`.
    """
    signals = Signals()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {
        number: signal.signal(number, signals.handle)
        for number in numbers
        if signal.getsignal(number) is not signal.SIG_IGN
    }
    try:
        yield signals
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
