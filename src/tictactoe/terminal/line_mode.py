"""Line mode: plain prompts and answers with no escapes, for pipes, Windows and screen readers."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from tictactoe.plaintext import printable
from tictactoe.terminal.events import Closed, TerminalEvent
from tictactoe.terminal.signals import ENDING_SIGNALS, Signals, caught_signals, ending_event
from tictactoe.terminal.streams import standard_input

_LONGEST_ENTRY = 4096
# On Windows Ctrl-C does not interrupt a wait, so no wait is longer than this.
_LONGEST_WAIT_SECONDS = 0.5


class LineTerminal:
    """The standard streams, used one line at a time. `line_terminal` makes one."""

    def __init__(self, signals: Signals) -> None:
        self._signals = signals
        self._wakes: SimpleQueue[None] = SimpleQueue()

    def write(self, text: str) -> None:
        """Print `text`, which may be several lines."""
        print(text, flush=True)

    def ask(self, prompt: str) -> str | TerminalEvent:
        """Show `prompt` and return the line entered, or the event for a signal or end of input."""
        while (line := self._read_line(prompt)) and len(line.rstrip("\n")) > _LONGEST_ENTRY:
            print(f"That entry is over {_LONGEST_ENTRY:,} characters, and is ignored.")
        if not line:
            print()
            return ending_event(self._signals.arrived.popleft()) if line is None else Closed()
        entry = line.strip()
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            print(printable(entry))  # Nothing else echoes it, and a transcript needs it.
        return entry

    def _read_line(self, prompt: str) -> str | None:
        """Return the next line: "" at the end of input, or None if a signal comes first."""
        print(prompt, end="", flush=True)
        try:
            return self._signals.unless_signalled(_start_of_next_line)
        except OSError:
            return ""

    def wake(self) -> None:
        """Make `wait` return at once. Any thread may call this."""
        self._wakes.put(None)

    def wait(self, timeout: float | None) -> list[TerminalEvent]:
        """Sleep until a signal, a `wake` or the timeout, and return any signal's event."""
        limit = _LONGEST_WAIT_SECONDS if timeout is None else min(timeout, _LONGEST_WAIT_SECONDS)
        with suppress(Empty):
            self._signals.unless_signalled(lambda: self._wakes.get(timeout=max(0, limit)))
        arrived = self._signals.arrived
        return [ending_event(arrived.popleft())] if arrived else []


def _start_of_next_line() -> str:
    """Read a line. If it is too long, skip its rest, which would pass for the next entry."""
    start = rest = standard_input().readline(_LONGEST_ENTRY + 1)
    while len(rest) > _LONGEST_ENTRY and not rest.endswith("\n"):
        rest = standard_input().readline(_LONGEST_ENTRY + 1)
    return start


@contextmanager
def line_terminal() -> Iterator[LineTerminal]:
    """Yield a `LineTerminal`, and catch the signals that would end the program meanwhile."""
    with caught_signals(*ENDING_SIGNALS) as signals:
        yield LineTerminal(signals)
