"""`history.jsonl`: the append-only truth about every finished game.

Only a writer takes the lock. If another program has it, the records go into `pending/`, where
every reader sees them, until someone can move them in. So nobody hangs, and nothing is lost.
"""

import io
import os
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from tictactoe.storage.files import (
    MAX_BYTES,
    StorageError,
    detect_encoding,
    explaining_os_errors,
    try_lock,
    write_atomically,
)
from tictactoe.storage.history_file import interactive_between, lines_from, records_holding
from tictactoe.storage.pending import PendingRecords
from tictactoe.storage.records import GameRecord, Record, dump_record, is_interactive
from tictactoe.storage.stats_cache import StatsCache

WAITING_FOR_LOCK = (
    "Waiting for another tictactoe, perhaps a stopped one, to release the history. "
    "Nothing is lost if you quit."
)
# A backlog up to this size is counted too quickly to need a progress bar or a thread.
SMALL_BACKLOG_BYTES = 500_000
# Far longer than a running program holds the lock.
_LOCK_PATIENCE_SECONDS = 0.25
_LINES_BETWEEN_REPORTS, _LINES_BETWEEN_STORES = 1_000, 20_000


class Appended(NamedTuple):
    """Records as the history has them, and whether they are still pending."""

    records: list[Record]
    is_pending: bool


class History:
    """The history in `folder`, with its totals kept up to date in `stats.json`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "history.jsonl"
        self._cache_path = folder / "stats.json"
        # A file of its own, because a lock on a file that gets replaced holds nothing.
        self._lock_path = folder / "history.lock"
        self._pending = PendingRecords(folder / "pending")

    def append(self, records: Sequence[Record]) -> Appended:
        """Add records, all in one write. A game's later endings are marked as repeats."""
        with self._writing(_LOCK_PATIENCE_SECONDS) as file:
            if file:
                return Appended(self._write(file, _with_repeats_marked(file, records)), False)
        with self._reading() as file:
            marked = _with_repeats_marked(file, records, self._pending_after(file))
        self._pending.add(records)
        return Appended(marked, True)

    def wait_for_pending(self) -> None:
        """Return once the pending records are in the history, however long that takes."""
        with self._writing(patience=float("inf")):
            pass

    def endings(self, game_id: str) -> list[GameRecord]:
        """Each time that this game has ended."""
        with self._reading() as file:
            return _endings(file, self._pending_after(file), game_id)

    def backlog(self) -> int:
        """How many bytes `totals` would have to count."""
        with self._reading() as file:
            return self._cache(file).backlog

    def totals(
        self, on_progress: Callable[[int, int], None] = lambda _done, _total: None
    ) -> StatsCache:
        """The totals, brought up to date. Progress is in bytes."""
        with self._reading() as file:
            cache = self._cache(file)
            start, unended = cache.length, b""
            for line in lines_from(file, start):
                if not line.endswith(b"\n") and len(line) < MAX_BYTES:
                    unended = line  # Someone may be writing it now, so it is not stored.
                    break
                cache.count(line)
                if cache.lines % _LINES_BETWEEN_STORES == 0:
                    cache.write(self._cache_path)
                if cache.lines % _LINES_BETWEEN_REPORTS == 0:
                    on_progress(cache.length - start, max(cache.size, cache.length) - start)
            # Only now: during a long count, someone may have moved them in.
            pending = self._pending_after(file)
        if cache.length > start:
            cache.write(self._cache_path)
        if unended:
            cache.count(unended)
        for record in pending:
            cache.stats.add(record)
        return cache

    def latest(self, count: int, wanted: Callable[[GameRecord], object] = bool) -> list[GameRecord]:
        """The latest so many endings in `play` or `watch` that are wanted, newest first."""
        with closing(self._past_games()) as games:
            return list(islice(filter(wanted, games), count))

    def _past_games(self) -> Generator[GameRecord, None, None]:
        with self._reading() as file:
            cache = self._cache(file)
            yield from filter(is_interactive, reversed(self._pending_after(file)))
            yield from interactive_between(file, cache.length, cache.size, is_checked=False)
            for start, end in reversed(cache.spans):
                yield from interactive_between(file, start, end, not cache.damaged_lines)

    @contextmanager
    def _reading(self) -> Iterator[IO[bytes]]:
        """The file, brought up to date first if that needs no waiting."""
        with explaining_os_errors("read", self.path):
            if self._pending.files() or self._utf16_encoding():
                with suppress(StorageError), self._writing(patience=0):
                    pass
            with self.path.open("rb") if self.path.exists() else io.BytesIO() as file:
                yield file

    def _pending_after(self, file: IO[bytes]) -> list[Record]:
        """The records that will follow those in the file."""
        pending: list[Record] = []
        for records in self._pending.writes().values():
            if not _is_written(file, records):
                pending += _with_repeats_marked(file, records, pending)
        return pending

    @contextmanager
    def _writing(self, patience: float) -> Iterator[IO[bytes] | None]:
        """The locked file, with the pending records moved in; or None if the lock is taken."""
        with explaining_os_errors("write", self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with try_lock(self._lock_path, until=time.monotonic() + patience) as is_locked:
                if not is_locked:
                    yield None
                    return
                self._convert_utf16()
                with self.path.open("a+b") as file:
                    for path, records in self._pending.writes().items():
                        if not _is_written(file, records):
                            self._write(file, _with_repeats_marked(file, records))
                        self._pending.remove(path)
                    yield file

    def _write(self, file: IO[bytes], records: list[Record]) -> list[Record]:
        cache = self._cache(file)
        file.seek(max(cache.size - 1, 0))
        # After a torn line, the next record starts on a line of its own.
        separator = b"" if file.read(1) in (b"", b"\n") else b"\n"
        lines = [dump_record(record).encode() for record in records]
        data, end = separator + b"".join(lines), cache.size + len(separator)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        expected_size = cache.size + len(data)
        cache.note_size(file)
        # On a system with no lock, another program may have written too.
        if cache.size == expected_size and end - cache.length <= SMALL_BACKLOG_BYTES:
            earlier = lines_from(file, cache.length)
            while cache.length < end:
                cache.count(next(earlier))
            for line, record in zip(lines, records, strict=True):
                cache.count(line, record)
        cache.write(self._cache_path)
        return records

    def _cache(self, file: IO[bytes]) -> StatsCache:
        if isinstance(file, io.BytesIO):  # There is no history yet.
            return StatsCache()
        cache, is_stored = StatsCache.read(self._cache_path, file)
        if not is_stored:
            cache.write(self._cache_path)
        return cache

    def _utf16_encoding(self) -> str | None:
        """The encoding, if an editor saved the file as UTF-16, to which no line can be added."""
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            encoding = detect_encoding(start := file.read(4))
            if encoding.startswith("utf-16") and start.decode(encoding, "ignore").startswith("{"):
                return encoding
        return None

    def _convert_utf16(self) -> None:
        if encoding := self._utf16_encoding():
            with suppress(UnicodeError):
                write_atomically(self.path, _text_lines(self.path, encoding))


def _text_lines(path: Path, encoding: str) -> Iterator[str]:
    """The file is closed after its last line, since Windows cannot replace one that is open."""
    with path.open(encoding=encoding, newline="") as text:
        yield from text


def _endings(file: IO[bytes], pending: Sequence[Record], game_id: str) -> list[GameRecord]:
    records = [*records_holding(file, game_id), *pending]
    return [each for each in records if isinstance(each, GameRecord) and each.id == game_id]


def _with_repeats_marked(
    file: IO[bytes], records: Sequence[Record], pending: Sequence[Record] = ()
) -> list[Record]:
    """Mark each game that has ended before. A tournament's games cannot have."""
    return [
        replace(record, repeat=True)
        if is_interactive(record) and _endings(file, pending, record.id)
        else record
        for record in records
    ]


def _is_written(file: IO[bytes], records: Sequence[Record]) -> bool:
    """Are these pending records already in? A program can be killed before it deletes them."""
    return not records or any(
        found == records[0]
        or (is_interactive(found) and replace(found, repeat=False) == records[0])
        for found in records_holding(file, records[0].at)
    )
