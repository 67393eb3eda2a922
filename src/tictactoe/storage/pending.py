"""Where records wait while another program holds the history's lock."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tictactoe.engine import GameError
from tictactoe.storage.files import when_free, write_atomically
from tictactoe.storage.records import Record, dump_record, load_record


class PendingRecords:
    """A folder with one file of history lines for each write that had to wait."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: dict[Path, list[Record]] = {}

    def add(self, records: Sequence[Record]) -> None:
        """Store one write."""
        name = f"{time.time_ns()}-{os.urandom(4).hex()}.jsonl"
        write_atomically(self._folder / name, map(dump_record, records))

    def remove(self, path: Path) -> None:
        """Delete a write that is now in the history."""
        when_free(lambda: path.unlink(missing_ok=True))

    def files(self) -> list[Path]:
        """Oldest first."""
        return sorted(self._folder.glob("*.jsonl"))

    def writes(self) -> dict[Path, list[Record]]:
        """The records in each file. A damaged one is left alone."""
        found = {}
        for path in self.files():
            with suppress(OSError, GameError):
                # No file is ever changed, so each is read once.
                found[path] = self._read.get(path) or [
                    load_record(line) for line in path.read_bytes().splitlines()
                ]
        self._read = found
        return found
