"""Background work, so that the clock and the keys stay alive during a search."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from tictactoe.engine import GameError
from tictactoe.search import SearchCancelledError, cancellable
from tictactoe.session.events import Event, Failed
from tictactoe.session.jobs import Job


@dataclass
class _Attempt:
    job: Job
    result: Event | Exception | None = None
    has_failed: bool = False


class Worker:
    """Runs the one job that is wanted, on a daemon thread, and drops the answer to any other."""

    def __init__(self, run: Callable[[Job], Event], wake: Callable[[], None]) -> None:
        self._run = run
        self._wake = wake
        self._current: _Attempt | None = None

    @property
    def is_busy(self) -> bool:
        """Is an answer still to be taken?"""
        return self._current is not None and not self._current.has_failed

    def want(self, job: Job | None) -> None:
        """Start this job, unless it has been started. Any other is cancelled."""
        if job == (self._current and self._current.job):
            return
        self._current = _Attempt(job) if job else None
        if self._current:
            threading.Thread(target=self._work, args=(self._current,), daemon=True).start()

    def take(self) -> list[Event]:
        """The answer, once, if it has come."""
        attempt = self._current
        if attempt is None or attempt.has_failed or attempt.result is None:
            return []
        if isinstance(attempt.result, GameError):
            attempt.has_failed = True
            return [Failed(str(attempt.result))]
        if isinstance(attempt.result, Exception):
            raise attempt.result  # On the main thread, where the terminal gets restored.
        # The same job may be wanted again at once. One that failed is not tried again.
        self._current = None
        return [attempt.result]

    def _work(self, attempt: _Attempt) -> None:
        with cancellable(lambda: self._current is not attempt):
            try:
                attempt.result = self._run(attempt.job)
            except SearchCancelledError:
                return
            except Exception as error:
                attempt.result = error
        self._wake()
