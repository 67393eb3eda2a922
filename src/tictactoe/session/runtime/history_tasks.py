"""The two things about the history that can take long, kept off the loop's thread."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from tictactoe.session.events import Counted, Counting, Event, Noticed
from tictactoe.storage import StorageError
from tictactoe.storage.history import SMALL_BACKLOG_BYTES, History
from tictactoe.storage.stats import Stats


class HistoryTasks:
    """Counts a long history, and waits for its lock. Quitting during either loses nothing."""

    def __init__(self, history: History) -> None:
        self.wake: Callable[[], None] = lambda: None
        self._history = history
        self._share_counted: float | None = None
        self._result: Stats | None = None
        self._waiter: Thread | None = None

    def totals(self) -> list[Event]:
        """The totals if they can be had at once, or else how far the count has got."""
        if self._share_counted is not None:
            return self.news()
        with suppress(StorageError):  # The warning comes when there is something to write.
            if self._history.backlog() <= SMALL_BACKLOG_BYTES:
                return [Counted(self._history.totals().stats)]
            self._share_counted, self._result = 0.0, None
            Thread(target=self._count, daemon=True).start()
            return [Counting(0.0), Noticed("Counting your past games; play on meanwhile.")]
        return []

    def news(self) -> list[Event]:
        """What a count that is under way has to say."""
        if self._share_counted is None:
            return []
        if self._result is None:
            return [Counting(self._share_counted)]
        self._share_counted = None
        with suppress(StorageError):
            if self._history.backlog() <= SMALL_BACKLOG_BYTES:
                self._result = self._history.totals().stats  # A game may have ended since.
        return [Counted(self._result)]

    def wait_for_pending(self) -> None:
        """Move the pending records into the history as soon as its lock is free."""
        if not (self._waiter and self._waiter.is_alive()):
            self._waiter = Thread(target=self._wait, daemon=True)
            self._waiter.start()

    def _count(self) -> None:
        try:
            self._result = self._history.totals(self._report).stats
        except StorageError:
            self._result = Stats()
        self.wake()

    def _report(self, done: int, total: int) -> None:
        share = round(done / total, 2)
        if share != self._share_counted:
            self._share_counted = share
            self.wake()

    def _wait(self) -> None:
        with suppress(StorageError):  # They stay pending, and every reader still counts them.
            self._history.wait_for_pending()
