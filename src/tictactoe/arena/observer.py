"""What the arena tells its caller while it works."""

from contextlib import AbstractContextManager
from time import perf_counter

from tictactoe.bots.prints import Echo
from tictactoe.search import cancellable

_LONG_THINK_SECONDS = 1.0
_SECONDS_BETWEEN_REPORTS = 0.2


class Observer:
    """Shows what bots print, and ignores the rest. An agent is named by its label."""

    def __init__(self, echo: Echo | None = None) -> None:
        self._echo = echo or Echo()

    def printed(self, label: str, line: str) -> None:
        """A bot has printed a line. This is called on another thread."""
        self._echo.show(label, line)

    def thinking(self, label: str, seconds: float) -> None:
        """An agent is taking long to answer. This is repeated for as long as it does."""

    def audited(self, label: str, share: float) -> None:
        """About this much of an agent's audit is done."""


class Stopwatch:
    """Reports a long wait. `waiting_for` is an agent's label, and `perf_counter` when it began."""

    def __init__(self, observer: Observer) -> None:
        self.waiting_for: tuple[str, float] | None = None
        self._observer = observer
        self._next_report = 0.0

    def running(self) -> AbstractContextManager[None]:
        """A slow search or bot keeps asking whether it is cancelled, so no thread is needed."""
        return cancellable(self._report)

    def _report(self) -> bool:
        if self.waiting_for and (now := perf_counter()) >= self._next_report:
            label, began = self.waiting_for
            if now - began >= _LONG_THINK_SECONDS:
                self._next_report = now + _SECONDS_BETWEEN_REPORTS
                self._observer.thinking(label, now - began)
        return False
