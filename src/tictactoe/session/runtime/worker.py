"""Background work, so that the clock and the keys stay alive during a search."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tictactoe.engine import GameError
from tictactoe.search import SearchCancelledError, cancellable, check_cancelled
from tictactoe.session.events import Event, Failed
from tictactoe.session.jobs import Job

# A job gives its answer last, and may report its progress before that.
RunJob = Callable[[Job], Iterable[Event]]


@dataclass
class _Attempt:
    job: Job
    results: deque[Event | Exception] = field(default_factory=deque)
    is_finished: bool = False
    has_failed: bool = False


class Worker:
    """Runs the one job that is wanted, on a daemon thread, and drops the answer to any other."""

    def __init__(self, run: RunJob, wake: Callable[[], None]) -> None:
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
        """Whatever the job has given since the last call."""
        if (attempt := self._current) is None:
            return []
        is_finished, events = attempt.is_finished, []
        while attempt.results:
            result = attempt.results.popleft()
            if isinstance(result, GameError):
                attempt.has_failed, result = True, Failed(str(result))
            if isinstance(result, Exception):
                raise result  # On the main thread, where the terminal gets restored.
            events.append(result)
        # The same job may be wanted again at once. One that failed is not tried again.
        if is_finished and not attempt.has_failed:
            self._current = None
        return events

    def _work(self, attempt: _Attempt) -> None:
        with cancellable(lambda: self._current is not attempt):
            try:
                for event in self._run(attempt.job):
                    attempt.results.append(event)
                    self._wake()
                    check_cancelled()
            except SearchCancelledError:
                return
            except Exception as error:
                attempt.results.append(error)
        attempt.is_finished = True
        self._wake()
