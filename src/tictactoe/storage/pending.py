"""Where records wait while another program holds the history's lock."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tictactoe.engine import GameError
from tictactoe.storage.files import write_atomically
from tictactoe.storage.records import Record, dump_record, load_record


class PendingRecords:
    """A folder with one file of history lines for each write that had to wait."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, records: Sequence[Record]) -> None:
        """Store one write."""
        name = f"{time.time_ns()}-{os.urandom(4).hex()}.jsonl"
        write_atomically(self._folder / name, map(dump_record, records))

    def writes(self) -> dict[Path, list[Record]]:
        """Each write, oldest first. A file that is damaged is left alone."""
        found = {}
        for path in sorted(self._folder.glob("*.jsonl")):
            with suppress(OSError, GameError):
                found[path] = [load_record(line) for line in path.read_bytes().splitlines()]
        return found
