"""`stats.json`: the totals of the history, and how much of the history they cover."""

from __future__ import annotations

import json
import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from tictactoe.storage.fields import FORMAT_VERSION
from tictactoe.storage.files import write_atomically
from tictactoe.storage.records import GameRecord, Mode, Record
from tictactoe.storage.stats import Stats

_FINGERPRINT_BYTES = 4096


@dataclass
class Digest:
    """The totals of the first `length` bytes of the history."""

    stats: Stats = field(default_factory=Stats)
    length: int = 0
    lines: int = 0
    fingerprint: int = 0
    modified: int = 0
    last_game_offset: int | None = None
    damaged_lines: int = 0
    first_damaged_line: int = 0

    def add(self, record: Record, size: int) -> None:
        """Count the next line, which is `size` bytes long."""
        self.stats.add(record)
        if isinstance(record, GameRecord) and record.mode is not Mode.TOURNAMENT:
            self.last_game_offset = self.length
        self.advance(size)

    def skip(self, size: int) -> None:
        """Pass over a damaged line."""
        self.damaged_lines += 1
        self.first_damaged_line = self.first_damaged_line or self.lines + 1
        self.advance(size)

    def advance(self, size: int) -> None:
        """Move past a line."""
        self.lines += 1
        self.length += size

    def describes(self, history: IO[bytes]) -> bool:
        """Is this the file that was counted, with at most more lines at its end?"""
        status = os.fstat(history.fileno())
        if status.st_size == self.length and status.st_mtime_ns != self.modified:
            return False
        return status.st_size >= self.length and self.fingerprint == self._sample(history)

    def write(self, path: Path, history: IO[bytes]) -> None:
        """Store the totals, tied to the history as it now is."""
        self.fingerprint = self._sample(history)
        self.modified = os.fstat(history.fileno()).st_mtime_ns
        coverage = {key: value for key, value in vars(self).items() if key != "stats"}
        document = {"version": FORMAT_VERSION, **self.stats.to_json(), "history": coverage}
        write_atomically(
            path, [json.dumps({**document, "checksum": _checksum(document)}, indent=1)]
        )

    @classmethod
    def read(cls, path: Path) -> Digest:
        """The stored totals, or empty ones if they are missing, damaged or of another version."""
        try:
            document = json.loads(path.read_bytes())
            stated = document.pop("checksum")
            if stated == _checksum(document) and document["version"] == FORMAT_VERSION:
                return cls(Stats.from_json(document), **document["history"])
        except (OSError, ValueError, RecursionError, TypeError, KeyError, AttributeError):
            pass  # Whatever is wrong with it, the history has the truth.
        return cls()

    def _sample(self, history: IO[bytes]) -> int:
        """A checksum of both ends of the part counted: cheap however long that is."""
        size = min(self.length, _FINGERPRINT_BYTES)
        history.seek(0)
        head = history.read(size)
        history.seek(self.length - size)
        return zlib.crc32(head + history.read(size))


def _checksum(document: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())
