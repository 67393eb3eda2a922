"""`history.jsonl`: the append-only record of every finished game, which several programs share.

Only a writer takes the lock. If another program holds it, the new records go into a file in
`pending/`. Readers count pending records too, and whoever next gets the lock moves them into the
history. So no game is lost, and nobody waits for a program that is suspended with the lock held.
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

from tictactoe.engine import GameError
from tictactoe.errors import StorageError
from tictactoe.fields import FormatError
from tictactoe.storage.files import CacheFile, try_lock, visible_files, write_atomically
from tictactoe.storage.history_file import (
    convert_to_utf8,
    crc_of,
    interactive_between,
    lines_from,
    needs_converting,
    records_containing,
    size_and_time,
)
from tictactoe.storage.records import GameRecord, Record, dump_record, is_interactive, load_record
from tictactoe.storage.saved_game import plain_id
from tictactoe.storage.stats import StatsCache, dump_stats, load_stats
from tictactoe.user_files import MAX_BYTES, explaining_os_errors, read_file, retry_while_busy

WAITING_FOR_LOCK = (
    "Waiting for another tictactoe, perhaps a stopped one, to release the history. "
    "Nothing is lost if you quit."
)
# Up to this many uncounted bytes are counted too quickly to need a progress bar or a thread.
SMALL_BACKLOG_BYTES = 500_000
# Unless it is suspended, a program holds the lock for far less time than this.
_LOCK_PATIENCE_SECONDS = 0.25
_LINES_BETWEEN_REPORTS = 1_000
_LINES_BETWEEN_STORES = 20_000


class Appended(NamedTuple):
    """What `History.append` did.

    Attributes:
        records: The new records, with `repeat` set on each game that had ended before.
        is_pending: Whether they are waiting in `pending/` because the history was locked.
    """

    records: list[Record]
    is_pending: bool


class History:
    """The history in a data folder, with its totals kept up to date in `stats.json`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "history.jsonl"
        self._stats_file = CacheFile(folder / "stats.json", StatsCache, load_stats, dump_stats)
        # The lock has a file of its own, because replacing a locked file would undo the lock.
        self._lock_path = folder / "history.lock"
        self._pending = _PendingFolder(folder / "pending")

    def append(self, records: Sequence[Record]) -> Appended:
        """Add records in one write. A game that has ended before is marked as a repeat."""
        with self._writing(_LOCK_PATIENCE_SECONDS) as file:
            if file:
                marked = _with_repeats_marked(file, records)
                self._write(file, marked)
                return Appended(marked, is_pending=False)
        with self._reading() as file:
            marked = _with_repeats_marked(file, records, self._pending_records(file))
        self._pending.add(records)
        return Appended(marked, is_pending=True)

    def wait_for_pending(self) -> None:
        """Wait for the lock, however long that takes, and move the pending records in."""
        with self._writing(patience=float("inf")):
            pass

    def endings(self, game_id: str) -> list[GameRecord]:
        """Return a record for each time that the game with this id has ended, oldest first."""
        with self._reading() as file:
            return _endings(file, self._pending_records(file), plain_id(game_id))

    def latest(self, count: int, wanted: Callable[[GameRecord], object] = bool) -> list[GameRecord]:
        """Return up to `count` games from `play` and `watch`, newest first.

        Games for which `wanted(record)` is false are passed over.
        """
        with closing(self._past_games()) as games:
            return list(islice(filter(wanted, games), count))

    def pending_problems(self) -> list[str]:
        """Return a message for each file in `pending/` that cannot be read, and does not count."""
        self._pending.read()
        return self._pending.problems

    def backlog(self) -> int:
        """Return how many bytes of the history `totals` would have to count."""
        with self._reading() as file:
            return self._cache(file).backlog

    def totals(
        self, on_progress: Callable[[int, int], None] = lambda _done, _total: None
    ) -> StatsCache:
        """Count the lines that `stats.json` does not cover yet, and return the totals.

        A long count calls `on_progress(done, total)` from time to time, with numbers of bytes.
        """
        with self._reading() as file:
            cache = self._cache(file)
            start, unfinished_line = cache.length, b""
            for line in lines_from(file, start):
                if not line.endswith(b"\n") and len(line) < MAX_BYTES:
                    unfinished_line = line
                    break
                cache.count(line)
                if cache.lines % _LINES_BETWEEN_STORES == 0:
                    self._stats_file.write(cache)
                if cache.lines % _LINES_BETWEEN_REPORTS == 0:
                    on_progress(cache.length - start, max(cache.size, cache.length) - start)
            # Pending records are read last: another program may move them in during a long count.
            pending = self._pending_records(file)
        if cache.length > start:
            self._stats_file.write(cache)
        # The rest is counted but not stored: another program may still be writing the last line.
        if unfinished_line:
            cache.count(unfinished_line)
        for record in pending:
            cache.stats.add(record)
        return cache

    def _past_games(self) -> Generator[GameRecord, None, None]:
        """Yield every game from `play` and `watch`, newest first."""
        with self._reading() as file:
            cache = self._cache(file)
            yield from filter(is_interactive, reversed(self._pending_records(file)))
            yield from interactive_between(file, cache.length, cache.size, is_checked=False)
            for start, end in reversed(cache.spans):
                yield from interactive_between(file, start, end, not cache.damaged_lines)

    @contextmanager
    def _reading(self) -> Iterator[IO[bytes]]:
        """Open the history to read it. A missing history reads as empty.

        If the lock is free, the history is first tidied, as `_writing` describes.
        """
        with explaining_os_errors("read", self.path):
            if self._pending.files() or needs_converting(self.path):
                with suppress(StorageError), self._writing(patience=0):
                    pass
            with self.path.open("rb") if self.path.exists() else io.BytesIO() as file:
                yield file

    @contextmanager
    def _writing(self, patience: float) -> Iterator[IO[bytes] | None]:
        """Lock the history, tidy it, and open it to append.

        Tidying converts it to UTF-8 and moves the pending records in. Yields None if another
        program still holds the lock after `patience` seconds.
        """
        with explaining_os_errors("write", self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with try_lock(self._lock_path, until=time.monotonic() + patience) as is_locked:
                if not is_locked:
                    yield None
                    return
                if needs_converting(self.path):
                    convert_to_utf8(self.path)
                with self.path.open("a+b") as file:
                    for path, records in self._pending.read().items():
                        if not _is_written(file, records):
                            self._write(file, _with_repeats_marked(file, records))
                        self._pending.remove(path)
                    yield file

    def _pending_records(self, file: IO[bytes]) -> list[Record]:
        """Return the pending records that are not in the history `file` yet, oldest first."""
        pending: list[Record] = []
        for records in self._pending.read().values():
            if not _is_written(file, records):
                pending += _with_repeats_marked(file, records, pending)
        return pending

    def _write(self, file: IO[bytes], records: list[Record]) -> None:
        """Append records to the locked history, and add them to `stats.json` if that is quick."""
        cache = self._cache(file)
        file.seek(max(cache.size - 1, 0))
        # If an earlier write was cut short, the new records still start on a line of their own.
        separator = b"" if file.read(1) in (b"", b"\n") else b"\n"
        lines = [dump_record(record).encode() for record in records]
        start = cache.size + len(separator)
        file.write(separator + b"".join(lines))
        file.flush()
        os.fsync(file.fileno())

        cache.size, cache.modified = size_and_time(file)
        # On a system with no locks, another program may have written at the same time.
        is_only_writer = cache.size == start + sum(map(len, lines))
        if is_only_writer and start - cache.length <= SMALL_BACKLOG_BYTES:
            earlier_lines = lines_from(file, cache.length)
            while cache.length < start:
                cache.count(next(earlier_lines))
            for line, record in zip(lines, records, strict=True):
                cache.count(line, record)
        self._stats_file.write(cache)

    def _cache(self, file: IO[bytes]) -> StatsCache:
        """Return the stored totals if they still match the history `file`, or else empty ones."""
        if file.seek(0, os.SEEK_END) == 0:
            return StatsCache()
        size, modified = size_and_time(file)
        cache = self._stats_file.read()
        is_touched = (cache.size, cache.modified) != (size, modified)
        # Checking the lines that were counted is far quicker than counting them again.
        if is_touched and (cache.length > size or cache.crc != crc_of(file, cache.length)):
            cache = StatsCache()
        if cache.lacks_feats:
            # The spans skip the tournaments, so this too is far quicker than counting again.
            for start, end in cache.spans:
                for record in interactive_between(file, start, end, not cache.damaged_lines):
                    cache.stats.add_feat(record)
        if is_touched or cache.lacks_feats:
            cache.size, cache.modified, cache.lacks_feats = size, modified, False
            self._stats_file.write(cache)
        return cache


def _endings(file: IO[bytes], pending: Sequence[Record], game_id: str) -> list[GameRecord]:
    """Return the records of one game, from the history `file` and then from those `pending`."""
    records = [*records_containing(file, game_id), *pending]
    return [each for each in records if isinstance(each, GameRecord) and each.id == game_id]


def _with_repeats_marked(
    file: IO[bytes], records: Sequence[Record], pending: Sequence[Record] = ()
) -> list[Record]:
    """Return `records`, with `repeat` set on each game that is already in `file` or `pending`.

    A tournament's games are always new, so they are not looked up.
    """
    return [
        replace(record, repeat=True)
        if is_interactive(record) and _endings(file, pending, record.id)
        else record
        for record in records
    ]


def _is_written(file: IO[bytes], records: Sequence[Record]) -> bool:
    """Tell whether the records of a pending file are in the history already.

    That happens if a program is killed after it moves them in, and before it deletes their file.
    """
    return not records or any(
        found == records[0]
        or (is_interactive(found) and replace(found, repeat=False) == records[0])
        for found in records_containing(file, records[0].at)
    )


class _PendingFolder:
    """The folder `pending/`, with one file of history lines for each write that had to wait.

    Attributes:
        problems: A message for each file that the latest `read` had to leave out.
    """

    def __init__(self, folder: Path) -> None:
        self.problems: list[str] = []
        self._folder = folder
        self._already_read: dict[Path, list[Record]] = {}

    def add(self, records: Sequence[Record]) -> None:
        """Store records in a new file, whose name sorts after those of the earlier files."""
        name = f"{time.time_ns()}-{os.urandom(4).hex()}.jsonl"
        write_atomically(self._folder / name, map(dump_record, records))

    def remove(self, path: Path) -> None:
        """Delete a file whose records are in the history."""
        retry_while_busy(lambda: path.unlink(missing_ok=True))

    def files(self) -> list[Path]:
        """Return the paths of the pending files, oldest first."""
        return visible_files(self._folder, ".jsonl")

    def read(self) -> dict[Path, list[Record]]:
        """Return the records in each file, oldest first. A damaged file is left out."""
        found, problems = {}, []
        for path in self.files():
            # The program never changes a pending file, so each needs reading only once.
            known = self._already_read.get(path)
            try:
                found[path] = known or read_file(path, _load_lines, any_size=True)
            except StorageError as error:
                if os.path.exists(path):  # noqa: PTH110 - Another program may have moved it in.
                    problems.append(str(error))
        self._already_read, self.problems = found, problems
        return found


def _load_lines(text: str) -> list[Record]:
    """Return the record on each line that is not blank, or raise an error that names the line."""
    records = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            if line.strip():
                records.append(load_record(line))
        except GameError as error:
            raise FormatError(f"line {number} is not a record: {error}") from None
    return records
