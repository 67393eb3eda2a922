"""What bots print: read so that they never block, and shown by name, up to a limit."""

import io
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import IO

from tictactoe.plaintext import one_line

MOST_LINES = 100
_LONGEST_LINE = 300


def read_prints(on_line: Callable[[str], None], stream: IO[bytes]) -> None:
    """Pass on a process's first lines, and drop the rest, until it closes the `stream`."""
    with io.TextIOWrapper(stream, "utf-8", errors="replace", newline="\n") as text:
        # One line more than is shown tells `Echo` that there were more.
        for line in islice(iter(lambda: text.readline(_LONGEST_LINE), ""), MOST_LINES + 1):
            on_line(one_line(line.rstrip()))
        while stream.read(1 << 16):
            pass  # If the pipe filled up, the bot's next print would block.


def _write_to_stderr(line: str) -> None:
    with suppress(OSError, ValueError):
        sys.stderr.write(f"{line}\n")


class Echo:
    """Shows each bot's first lines, however many processes it runs in."""

    def __init__(self, write: Callable[[str], None] = _write_to_stderr) -> None:
        self._write = write
        self._lines: Counter[str] = Counter()

    def show(self, name: str, line: str) -> None:
        self._lines[name] += 1
        if self._lines[name] <= MOST_LINES:
            self._write(f"[{one_line(name)}] {line}")
        elif self._lines[name] == MOST_LINES + 1:
            self._write(f"[{one_line(name)}] (Only its first {MOST_LINES} lines are shown.)")
