"""Slow work, such as a search, that runs on another thread while the screen stays alive."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from threading import Thread
from typing import Any, Generic, Literal, TypeVar

from tictactoe.errors import GameError
from tictactoe.search import SearchCancelledError, cancellable, check_cancelled
from tictactoe.session.events import Returned

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Job(Generic[_Value]):
    """Work that a screen wants done. It runs for as long as the screen asks for an equal `key`.

    Attributes:
        key: A name for the work, and every value that its result depends on.
        work: Gives the result as its last item. Any earlier items report progress. It runs on
            another thread, so it must not read a field that the screen may change.
        then: Is called with each item, on the main thread.
        delays: What line mode holds back until the job is done: printing the screen, or only
            the next prompt, or nothing.
    """

    key: tuple[object, ...]
    work: Callable[[], Iterable[_Value]]
    then: Callable[[_Value], None]
    delays: Literal["screen", "prompt", "nothing"] = "screen"


@dataclass(eq=False)
class _Run:
    """A job that has been started, with the `items` that the loop has still to take."""

    job: Job[Any]
    items: deque[object] = field(default_factory=deque)
    is_finished: bool = False
    has_failed: bool = False


class JobRunner:
    """Runs each wanted job on a daemon thread, which calls `wake` when there is news to `take`."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._runs: list[_Run] = []

    @property
    def is_busy(self) -> bool:
        """Tell whether a result that the next prompt waits for has still to be taken."""
        return any(run.job.delays != "nothing" and not run.has_failed for run in self._runs)

    def want(self, jobs: Sequence[Job[Any]]) -> None:
        """Start each of the `jobs` that is not running. Cancel any other, and drop its answer."""
        self._runs = [run for run in self._runs if run.job.key in [job.key for job in jobs]]
        for job in jobs:
            if run := next((run for run in self._runs if run.job.key == job.key), None):
                run.job = job  # Another screen may want the same work.
            else:
                self._runs.append(run := _Run(job))
                Thread(target=self._work, args=(run,), daemon=True).start()

    def take(self) -> list[Returned]:
        """Return an event for each item that a job has given since the last call."""
        events = []
        for run in self._runs:
            is_finished = run.is_finished
            while run.items:
                events.append(Returned(run.job.then, item := run.items.popleft()))
                run.has_failed = isinstance(item, GameError)
            # A finished job may be wanted again at once. A failed job stays, so it is not repeated.
            if is_finished and not run.has_failed:
                self._runs = [other for other in self._runs if other is not run]
        return events

    def _work(self, run: _Run) -> None:
        with cancellable(lambda: run not in self._runs):
            try:
                for item in run.job.work():
                    run.items.append(item)
                    self._wake()
                    check_cancelled()
            except SearchCancelledError:
                return
            except Exception as error:  # The main thread raises it, so the terminal is restored.
                run.items.append(error)
        run.is_finished = True
        self._wake()
