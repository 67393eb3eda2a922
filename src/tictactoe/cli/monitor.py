"""Showing on stderr how a tournament or an audit is going."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tictactoe.arena.observer import Observer
from tictactoe.bots.prints import Echo
from tictactoe.plaintext import printable
from tictactoe.terminal.progress import ProgressBar

STEPS_AN_AUDIT = 100
# An agent that is still thinking is reported several times within this many seconds.
_SECONDS_UNTIL_STALE = 1.0


class Monitor(Observer):
    """Keeps a progress bar, bots' prints and news of slow agents from overwriting one another."""

    def __init__(self, show_progress: bool, show_prints: bool = True) -> None:
        super().__init__(Echo(self._write if show_prints else lambda _line: None))
        self._show_progress = show_progress
        self._progress = ProgressBar("", 1, enabled=False)
        self._one_writer = threading.Lock()
        self._done = 0
        self._audited: dict[str, int] = {}
        # For each slow agent, the seconds that it has taken, and when that was reported.
        self._thinking: dict[str, tuple[float, float]] = {}

    @contextmanager
    def counting(self, unit: str, total: int) -> Iterator[None]:
        """Show a progress bar during this block. It counts up to `total` of the `unit`."""
        self._progress, self._done = ProgressBar(unit, total, self._show_progress), 0
        with self._progress:
            yield

    def advance(self, steps: int) -> None:
        """Count more work as done."""
        self._done += steps
        thinkers = self._thinkers()
        with self._one_writer:
            self._progress.update(self._done, note=thinkers and f"waiting for {thinkers}")

    def report(self, text: str) -> None:
        """Print part of the report on stdout, clear of the progress bar."""
        with self._one_writer:
            self._progress.erase()
            print(text, flush=True)

    def interruption(self) -> str:
        """Return the message for Ctrl-C, which names any agent that was being waited for."""
        thinkers = self._thinkers()
        return f"Interrupted while waiting for {thinkers}." if thinkers else "Interrupted."

    def thinking(self, label: str, seconds: float) -> None:
        self._thinking[label] = seconds, time.monotonic()
        self.advance(0)

    def played(self, games: int) -> None:
        self.advance(games)

    def audited(self, label: str, share: float) -> None:
        before, self._audited[label] = self._audited.get(label, 0), int(share * STEPS_AN_AUDIT)
        self.advance(self._audited[label] - before)

    def _thinkers(self) -> str:
        """Name the agents that are slow to answer, each with its time so far. Return "" if none."""
        since = time.monotonic() - _SECONDS_UNTIL_STALE
        return ", ".join(
            f"{printable(label)} ({seconds:.0f} s)"
            for label, (seconds, heard) in self._thinking.items()
            if heard > since
        )

    def _write(self, line: str) -> None:
        with self._one_writer, suppress(OSError, ValueError):
            self._progress.erase()
            print(line, file=sys.stderr, flush=True)
