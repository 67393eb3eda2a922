"""`history.jsonl`: the append-only record of every finished game, which several programs share.

A writer adds whole lines in one write, and a reader counts each record once, however often it
stands in the file. So no writer depends on another, and a doubtful write can be repeated.
"""

import io
import json
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import filterfalse, islice
from pathlib import Path
from typing import IO

from tictactoe.errors import GameError
from tictactoe.storage.files import CacheFile, locked
from tictactoe.storage.records import GameRecord, Record, dump_record, is_interactive, load_record
from tictactoe.storage.saved_game import plain_id
from tictactoe.storage.totals import Totals, dump_totals, load_totals
from tictactoe.user_files import MAX_BYTES, explaining_os_errors, read_text

# Up to this many uncounted bytes are counted too quickly for the user to notice.
SMALL_BACKLOG_BYTES = 500_000
_LINES_BETWEEN_REPORTS = 1_000
_LINES_BETWEEN_STORES = 20_000
_CHUNK_BYTES = 1 << 20
_FROM_A_TOURNAMENT = re.compile(rb'"mode": ?"tournament"')


class History:
    """The history in a data folder, with its totals kept up to date in `stats.json`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "history.jsonl"
        self._stats_file = CacheFile(folder / "stats.json", Totals, load_totals, dump_totals)

    def append(self, records: Sequence[Record]) -> None:
        """Add records in one write, and add them to `stats.json` if that is quick."""
        lines = [dump_record(record) for record in records]
        totals = self._stored_totals()
        is_nearly_counted = totals.backlog <= SMALL_BACKLOG_BYTES
        with explaining_os_errors("write", self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a+b") as file:
                # A local Unix disk keeps appends apart by itself. Windows needs the lock.
                with locked(self.path):
                    _append_lines(file, "".join(lines))
                os.fsync(file.fileno())
        with self._reading() as file:
            totals.size, totals.modified = self._size_and_time(file)
        if is_nearly_counted:
            list(self._count(totals, dict(zip(map(str.encode, lines), records, strict=True))))
        else:
            self._stats_file.write(totals)

    def log(self, record: GameRecord) -> bool:
        """Add a game's ending unless it is there already, and tell whether it is the first."""
        times = [ending.at for ending in self.endings(record.id)]
        if record.at not in times:
            self.append([replace(record, repeat=bool(times))])
        return not times or times[0] == record.at

    def endings(self, game_id: str) -> list[GameRecord]:
        """Return a record for each time that the game with this id has ended, oldest first."""
        game_id, lines = plain_id(game_id), list[bytes]()
        needle = json.dumps(game_id).encode()
        with self._reading() as file:
            # Searching the bytes first keeps this fast among millions of games.
            while chunk := file.read(_CHUNK_BYTES) + file.readline(MAX_BYTES):
                if needle in chunk:
                    lines += [line for line in chunk.split(b"\n") if needle in line]
        found = self._records(lines, warn=lambda _problem: None)
        return [each for each in found if isinstance(each, GameRecord) and each.id == game_id]

    def latest(
        self,
        count: int,
        wanted: Callable[[GameRecord], object] = bool,
        warn: Callable[[str], None] = lambda _problem: None,
    ) -> list[GameRecord]:
        """Return up to `count` of the `wanted` games from `play` and `watch`, newest first.

        `warn` is told of lines that cannot be read. This never waits for a long count.
        """
        totals = self._stored_totals()
        if is_counted := totals.backlog <= SMALL_BACKLOG_BYTES:
            list(self._count(totals))
            for problem in totals.problems(self.path):
                warn(problem)
        with self._reading() as file:
            if is_counted:
                lines = (next(_lines_from(file, start)) for start in reversed(totals.own_games))
                records = self._records(lines, warn, is_checked=True)
            else:
                own_lines = filterfalse(_FROM_A_TOURNAMENT.search, _lines_from(file, 0))
                distinct = dict.fromkeys(filter(None, map(bytes.strip, own_lines)))
                records = self._records(reversed(distinct), warn)
            return list(islice(filter(wanted, filter(is_interactive, records)), count))

    def backlog(self) -> int:
        """Return how many bytes of the history `totals` would have to count."""
        return self._stored_totals().backlog

    def totals(self) -> Totals:
        """Count the lines that `stats.json` does not cover yet, and return the totals."""
        *_, totals = self.counting()
        return totals

    def counting(self) -> Iterator[Totals]:
        """Count as `totals` does, and yield the totals so far from time to time, and at the end."""
        return self._count(self._stored_totals())

    def _count(self, totals: Totals, known: Mapping[bytes, Record] = {}) -> Iterator[Totals]:
        """Bring `totals` up to date, and store them. The `known` lines need no parsing."""
        start, unfinished_line = totals.length, b""
        with self._reading() as file:
            for line in _lines_from(file, start):
                if not line.endswith(b"\n") and len(line) < MAX_BYTES:
                    unfinished_line = line
                    break
                totals.count(line, known.get(line))
                if totals.lines % _LINES_BETWEEN_STORES == 0:
                    self._stats_file.write(totals)
                if totals.lines % _LINES_BETWEEN_REPORTS == 0:
                    yield totals
        if totals.length > start:
            self._stats_file.write(totals)
        if unfinished_line:  # This is not stored: another program may still be writing the line.
            totals.count(unfinished_line)
        yield totals

    def _stored_totals(self) -> Totals:
        """Return the totals in `stats.json` if they still match the history, or else empty ones."""
        totals = self._stats_file.read()
        with self._reading() as file:
            size, modified = self._size_and_time(file)
            if (totals.size, totals.modified) == (size, modified):
                return totals
            # Checking the lines that were counted is far quicker than counting them again.
            if not totals.length or _checksum(file, totals.length) != totals.checksum:
                return Totals(size=size, modified=modified)
        totals.size, totals.modified = size, modified
        self._stats_file.write(totals)
        return totals

    def _size_and_time(self, file: IO[bytes]) -> tuple[int, int]:
        """Return the size of the open history, and the time of its last change."""
        size = file.seek(0, os.SEEK_END)
        return size, size and self.path.stat().st_mtime_ns

    @contextmanager
    def _reading(self) -> Iterator[IO[bytes]]:
        """Open the history as UTF-8 bytes. A missing history reads as empty."""
        with (
            explaining_os_errors("read", self.path),
            self.path.open("rb") if self.path.is_file() else io.BytesIO() as file,
        ):
            is_utf8 = _encoding(file) == "utf-8"
            yield file if is_utf8 else io.BytesIO(read_text(self.path, any_size=True).encode())

    def _records(
        self, lines: Iterable[bytes], warn: Callable[[str], None], is_checked: bool = False
    ) -> Iterator[Record]:
        for line in lines:
            try:
                yield load_record(line, is_checked)
            except GameError as error:
                warn(f"{self.path}: skipped a line, because {error}")


def _append_lines(file: IO[bytes], text: str) -> None:
    """Append `text` on a line of its own, even if the write before it was cut short."""
    encoding = _encoding(file)
    line_end = "\n".encode(encoding)
    file.seek(max(file.seek(0, os.SEEK_END) - len(line_end), 0))
    separator = b"" if file.read(len(line_end)) in (b"", line_end) else line_end
    file.write(separator + text.encode(encoding))
    file.flush()


def _encoding(file: IO[bytes]) -> str:
    """Name the encoding that an editor left the history in, with its byte order, and rewind."""
    file.seek(0)
    start = file.read(8)
    file.seek(0)
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if start.startswith(("\ufeff".encode(encoding), '{"'.encode(encoding))):
            return encoding
    return "utf-8"


def _lines_from(file: IO[bytes], offset: int) -> Iterator[bytes]:
    """Yield the lines from `offset` on, with their ends. A line over 1 MB comes in pieces."""
    file.seek(offset)
    return iter(partial(file.readline, MAX_BYTES), b"")


def _checksum(file: IO[bytes], length: int) -> int:
    """Return the CRC-32 of the first `length` bytes of the file."""
    file.seek(0)
    crc = 0
    for start in range(0, length, _CHUNK_BYTES):
        crc = zlib.crc32(file.read(min(_CHUNK_BYTES, length - start)), crc)
    return crc
