"""`history.jsonl`: the append-only truth about every finished game."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from tictactoe.engine import GameError
from tictactoe.storage.digest import Digest
from tictactoe.storage.files import (
    MAX_BYTES,
    StorageError,
    detect_encoding,
    locked,
    reporting,
    write_atomically,
)
from tictactoe.storage.records import GameRecord, Record, dump_record, load_record
from tictactoe.storage.saved_game import HUMAN

_SEARCH_CHUNK_BYTES = 1 << 20


class History:
    """The history in `folder`, with its totals kept up to date in `stats.json`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "history.jsonl"
        self._digest_path = folder / "stats.json"
        # A file of its own, because a lock on a file that gets replaced holds nothing.
        self._lock_path = folder / "history.lock"

    def append(self, records: Sequence[Record]) -> None:
        """Add records, all in one write."""
        with self._opened(for_writing=True) as file:
            self._append(file, records)

    def append_ending(self, record: GameRecord) -> bool:
        """Add the ending of a game that may have ended before. True if this one counts."""
        with self._opened(for_writing=True) as file:
            repeat = _has_counted(file, record.id)
            self._append(file, [replace(record, repeat=repeat)])
        return not repeat

    def has_counted(self, game_id: str) -> bool:
        """Has this game had an ending?"""
        if not self._exists():
            return False
        with self._opened() as file:
            return _has_counted(file, game_id)

    def digest(self) -> Digest:
        """The totals, brought up to date."""
        if not self._exists():
            return Digest()
        with self._opened() as file:
            return self._catch_up(file)

    def last_game(self) -> GameRecord | None:
        """The most recent ending in `play` or `watch`."""
        if (offset := self.digest().last_game_offset) is None:
            return None
        with self._opened() as file:
            file.seek(offset)
            record = load_record(file.readline(MAX_BYTES))
        return record if isinstance(record, GameRecord) else None

    def human_games(self) -> Iterator[GameRecord]:
        """Every ending of a game that a person played, oldest first."""
        if not self._exists():
            return
        with self._opened() as file:
            for line in _lines(file, 0):
                with suppress(GameError):
                    record = load_record(line) if HUMAN.encode() in line.lower() else None
                    if isinstance(record, GameRecord) and HUMAN in (record.x, record.o):
                        yield record

    def _exists(self) -> bool:
        with reporting("read", self.path):
            return self.path.exists()

    @contextmanager
    def _opened(self, for_writing: bool = False) -> Iterator[IO[bytes]]:
        with reporting("write" if for_writing else "read", self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with locked(self._lock_path):
                self._undo_utf16()
                with self.path.open("a+b" if for_writing else "rb") as file:
                    yield file

    def _undo_utf16(self) -> None:
        """An editor may have saved the file as UTF-16, to which no UTF-8 line can be added."""
        with suppress(FileNotFoundError):
            with self.path.open("rb") as file:
                start = file.read(4)
            encoding = detect_encoding(start)
            if encoding.startswith("utf-16") and start.decode(encoding, "ignore").startswith("{"):
                with suppress(UnicodeError), self.path.open(encoding=encoding, newline="") as text:
                    write_atomically(self.path, text)

    def _append(self, file: IO[bytes], records: Sequence[Record]) -> None:
        digest = self._catch_up(file)
        file.seek(max(digest.length - 1, 0))
        # After a torn line, the next record starts on a line of its own.
        separator = b"" if file.read(1) in (b"", b"\n") else b"\n"
        lines = [dump_record(record).encode() for record in records]
        file.write(separator + b"".join(lines))
        file.flush()
        os.fsync(file.fileno())
        digest.length += len(separator)
        for record, line in zip(records, lines, strict=True):
            digest.add(record, len(line))
        # Without a lock another process may have written too; the next reader counts it all.
        if digest.length == os.fstat(file.fileno()).st_size:
            self._store(digest, file)

    def _catch_up(self, file: IO[bytes]) -> Digest:
        digest = Digest.read(self._digest_path)
        if not digest.describes(file):
            digest = Digest()
        counted = digest.length
        for line in _lines(file, counted):
            if not line.strip():
                digest.advance(len(line))
                continue
            try:
                digest.add(load_record(line), len(line))
            except GameError:
                digest.skip(len(line))
        if digest.length > counted:
            self._store(digest, file)
        return digest

    def _store(self, digest: Digest, file: IO[bytes]) -> None:
        with suppress(StorageError):  # It only saves time: the totals can always be recounted.
            digest.write(self._digest_path, file)


def _lines(file: IO[bytes], offset: int) -> Iterator[bytes]:
    file.seek(offset)
    return iter(partial(file.readline, MAX_BYTES), b"")


def _has_counted(file: IO[bytes], game_id: str) -> bool:
    """Search the bytes for the id, and parse only lines that have it. No index has to be kept."""
    needle = f'"{game_id}"'.encode()
    file.seek(0)
    while chunk := file.read(_SEARCH_CHUNK_BYTES) + file.readline(MAX_BYTES):
        for line in chunk.split(b"\n") if needle in chunk else ():
            with suppress(GameError):
                record = load_record(line) if needle in line else None
                if isinstance(record, GameRecord) and record.id == game_id:
                    return True
    return False
