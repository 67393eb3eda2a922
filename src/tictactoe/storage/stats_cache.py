"""`stats.json`: the totals of the history, and how much of the history they cover."""

from __future__ import annotations

import json
import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from tictactoe.engine import GameError
from tictactoe.storage.fields import FORMAT_VERSION
from tictactoe.storage.files import write_atomically
from tictactoe.storage.records import Record, is_interactive, load_record
from tictactoe.storage.stats import Stats

_CHUNK_BYTES = 1 << 20


@dataclass
class StatsCache:
    """The totals of the first `length` bytes of the history, whose checksum is `crc`.

    `size` and `modified` are the whole file's, when that was last known to hold. Any such cache is
    a true one, so programs can store theirs in any order, with no lock.
    """

    stats: Stats = field(default_factory=Stats)
    length: int = 0
    lines: int = 0
    crc: int = 0
    size: int = 0
    modified: int = 0
    last_game_offset: int | None = None
    damaged_lines: int = 0
    first_damaged_line: int = 0

    @property
    def backlog(self) -> int:
        """How many bytes are still to be counted."""
        return self.size - self.length

    def count(self, line: bytes, record: Record | None = None) -> None:
        """Count the next line. Giving its `record` saves reading it."""
        self.lines += 1
        try:
            if line.strip():
                record = record or load_record(line)
                self.stats.add(record)
                if is_interactive(record):
                    self.last_game_offset = self.length
        except GameError:
            self.damaged_lines += 1
            self.first_damaged_line = self.first_damaged_line or self.lines
        self.length += len(line)
        self.crc = zlib.crc32(line, self.crc)

    def note_size(self, history: IO[bytes]) -> None:
        """Tie the cache to the file as it is now."""
        status = os.fstat(history.fileno())
        self.size, self.modified = status.st_size, status.st_mtime_ns

    def write(self, path: Path) -> None:
        """Store the cache."""
        coverage = {key: value for key, value in vars(self).items() if key != "stats"}
        document = {"version": FORMAT_VERSION, **self.stats.to_json(), "history": coverage}
        write_atomically(
            path, [json.dumps({**document, "checksum": _checksum(document)}, indent=1)]
        )

    @classmethod
    def read(cls, path: Path, history: IO[bytes]) -> tuple[StatsCache, bool]:
        """A cache that is true of `history`, at worst an empty one; and whether it is as stored."""
        fresh = cls()
        fresh.note_size(history)
        try:
            document = json.loads(path.read_bytes())
            stated = document.pop("checksum")
            if stated != _checksum(document) or document["version"] != FORMAT_VERSION:
                return fresh, False
            coverage = document["history"]
            # The first release kept a fingerprint of both ends, which cannot show that all is well.
            is_old = coverage.pop("fingerprint", None) is not None
            cache = cls(Stats.from_json(document), **{"size": coverage["length"], **coverage})
        except (OSError, ValueError, RecursionError, TypeError, KeyError, AttributeError):
            return fresh, False  # Whatever is wrong with it, the history has the truth.
        if (cache.size, cache.modified) == (fresh.size, fresh.modified):
            if is_old:
                cache.crc = _crc(history, cache.length)
            return cache, not is_old
        if cache.length > fresh.size or cache.crc != _crc(history, cache.length):
            return fresh, False
        cache.size, cache.modified = fresh.size, fresh.modified
        return cache, False


def _crc(file: IO[bytes], length: int) -> int:
    """The checksum of the first `length` bytes: far quicker than counting them again."""
    file.seek(0)
    crc = 0
    for start in range(0, length, _CHUNK_BYTES):
        crc = zlib.crc32(file.read(min(_CHUNK_BYTES, length - start)), crc)
    return crc


def _checksum(document: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())
