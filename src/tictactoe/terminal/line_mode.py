"""A terminal, a pipe or a screen reader, used one line at a time and with no escapes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from tictactoe.plaintext import printable
from tictactoe.terminal.events import Closed, TerminalEvent
from tictactoe.terminal.signals import ENDING_SIGNALS, Signals, caught_signals, ending_event

_LONGEST_ENTRY = 4096
# Windows does not break into a wait for Ctrl-C, so no wait is longer than this.
_LONGEST_WAIT_SECONDS = 0.5


class LineTerminal:
    """Prompts and answers. Get one from `line_terminal`."""

    def __init__(self, signals: Signals) -> None:
        self._signals = signals
        self._wakes: SimpleQueue[None] = SimpleQueue()

    def write(self, text: str) -> None:
        """Show some lines."""
        print(text, flush=True)

    def ask(self, prompt: str) -> str | TerminalEvent:
        """Prompt for an entry. A signal or the end of input gives its event instead."""
        while (line := self._read_line(prompt)) and len(line.rstrip("\n")) > _LONGEST_ENTRY:
            print(f"That entry is over {_LONGEST_ENTRY:,} characters, and is ignored.")
        if not line:
            print()
            return ending_event(self._signals.arrived.popleft()) if line is None else Closed()
        entry = line.strip().lstrip("\ufeff")
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            print(printable(entry))  # Nothing else echoes it, and a transcript needs it.
        return entry

    def _read_line(self, prompt: str) -> str | None:
        """The next line; "" at the end of input, and None if a signal comes first."""
        print(prompt, end="", flush=True)
        try:
            return self._signals.unless_signalled(_start_of_next_line)
        except OSError:
            return ""

    def wake(self) -> None:
        """End a `wait`. Any thread may call this."""
        self._wakes.put(None)

    def wait(self, timeout: float | None) -> list[TerminalEvent]:
        """Sleep, reading nothing, until a signal or a `wake`, or until the time is up."""
        limit = _LONGEST_WAIT_SECONDS if timeout is None else min(timeout, _LONGEST_WAIT_SECONDS)
        with suppress(Empty):
            self._signals.unless_signalled(lambda: self._wakes.get(timeout=max(0, limit)))
        arrived = self._signals.arrived
        return [ending_event(arrived.popleft())] if arrived else []


def _start_of_next_line() -> str:
    """The rest of a line that is too long is read too, or it would pass for the next entry."""
    start = rest = sys.stdin.readline(_LONGEST_ENTRY + 1)
    while len(rest) > _LONGEST_ENTRY and not rest.endswith("\n"):
        rest = sys.stdin.readline(_LONGEST_ENTRY + 1)
    return start


@contextmanager
def line_terminal() -> Iterator[LineTerminal]:
    """A line terminal on the standard streams, with signals as events."""
    with caught_signals(*ENDING_SIGNALS) as signals:
        yield LineTerminal(signals)
