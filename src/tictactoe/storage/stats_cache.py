"""`stats.json`: the totals of the history, and how much of the history they cover."""

from __future__ import annotations

import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from tictactoe.engine import GameError
from tictactoe.storage.cache_file import read_cache, write_cache
from tictactoe.storage.history_file import crc_of
from tictactoe.storage.records import Record, is_interactive, load_record
from tictactoe.storage.stats import Stats

_WIDEST_GAP_IN_A_SPAN = 1 << 16


@dataclass
class StatsCache:
    """The totals of the first `length` bytes of the history, whose checksum is `crc`.

    `size` and `modified` are the whole file's, when that was last known to hold. Any such cache is
    a true one, so programs can store theirs in any order, with no lock. The games of `play` and
    `watch` all lie within the `spans`, so no tournament has to be read to find them.
    """

    stats: Stats = field(default_factory=Stats)
    length: int = 0
    lines: int = 0
    crc: int = 0
    size: int = 0
    modified: int = 0
    spans: list[tuple[int, int]] = field(default_factory=list)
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
                    self._add_to_spans(self.length, self.length + len(line))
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
        boards = self.stats.boards_to_json()
        write_cache(path, {**self.stats.to_json(), "boards": boards, "history": coverage})

    @classmethod
    def read(cls, path: Path, history: IO[bytes]) -> tuple[StatsCache, bool]:
        """A cache that is true of `history`, at worst an empty one; and whether it is as stored."""
        fresh = cls()
        fresh.note_size(history)
        document = read_cache(path)
        try:
            cache = cls(Stats.from_json(document), **document["history"])
        except (KeyError, TypeError):  # It is missing, or lacks what this release keeps.
            return fresh, False
        if (cache.size, cache.modified) == (fresh.size, fresh.modified):
            return cache, True
        if cache.length > fresh.size or cache.crc != crc_of(history, cache.length):
            return fresh, False
        cache.size, cache.modified = fresh.size, fresh.modified
        return cache, False

    def _add_to_spans(self, start: int, end: int) -> None:
        if self.spans and start - self.spans[-1][1] <= _WIDEST_GAP_IN_A_SPAN:
            start = self.spans.pop()[0]
        self.spans.append((start, end))
