"""Reading `history.jsonl` as bytes, which stays fast when it holds millions of games.

A search looks through the bytes first, and parses only the lines that may match.
"""

import io
import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import IO

from tictactoe.engine import GameError
from tictactoe.plaintext import open_text
from tictactoe.storage.files import write_atomically
from tictactoe.storage.records import GameRecord, Record, is_interactive, load_record
from tictactoe.user_files import MAX_BYTES

_CHUNK_BYTES = 1 << 20
_BACKWARD_CHUNK_BYTES = 1 << 15
_SAMPLE_BYTES = 256
_START_OF_JSON = re.compile(r'\s*\{\s*"')
_FROM_A_TOURNAMENT = re.compile(rb'"mode": ?"tournament"')


def size_and_time(file: IO[bytes]) -> tuple[int, int]:
    """Return an open file's size, and its modification time in nanoseconds."""
    status = os.fstat(file.fileno())
    return status.st_size, status.st_mtime_ns


def crc_of(file: IO[bytes], length: int) -> int:
    """Return the CRC-32 checksum of the first `length` bytes of the file."""
    file.seek(0)
    crc = 0
    for start in range(0, length, _CHUNK_BYTES):
        crc = zlib.crc32(file.read(min(_CHUNK_BYTES, length - start)), crc)
    return crc


def lines_from(file: IO[bytes], offset: int) -> Iterator[bytes]:
    """Yield the lines from `offset` on, with their ends. A line over 1 MB comes in pieces."""
    file.seek(offset)
    return iter(partial(file.readline, MAX_BYTES), b"")


def records_containing(file: IO[bytes], text: str) -> Iterator[Record]:
    """Yield the records in which some field has exactly the value `text`."""
    needle = json.dumps(text).encode()
    file.seek(0)
    while chunk := file.read(_CHUNK_BYTES) + file.readline(MAX_BYTES):
        if needle in chunk:
            yield from _undamaged_records(line for line in chunk.split(b"\n") if needle in line)


def interactive_between(
    file: IO[bytes], start: int, end: int, is_checked: bool
) -> Iterator[GameRecord]:
    """Yield the games from `play` and `watch` between two byte offsets, newest first.

    `is_checked` says that these lines have been read before, so their moves need no replay.
    """
    lines = filterfalse(_FROM_A_TOURNAMENT.search, _lines_backwards(file, start, end))
    return filter(is_interactive, _undamaged_records(lines, is_checked))


def _undamaged_records(lines: Iterable[bytes], is_checked: bool = False) -> Iterator[Record]:
    for line in lines:
        with suppress(GameError):
            yield load_record(line, is_checked)


def _lines_backwards(file: IO[bytes], start: int, end: int) -> Iterator[bytes]:
    """Yield the lines between two byte offsets, from the last to the first."""
    partial_line = b""  # The tail of a line that begins in a chunk which is still to be read.
    while end > start:
        size = min(_BACKWARD_CHUNK_BYTES, end - start)
        end -= size
        file.seek(end)
        partial_line, *lines = (file.read(size) + partial_line[:MAX_BYTES]).split(b"\n")
        yield from reversed(lines)
    yield partial_line


def needs_converting(path: Path) -> bool:
    """Tell whether an editor saved the history as UTF-16 or UTF-32, and not as UTF-8."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        text = open_text(io.BytesIO(file.read(_SAMPLE_BYTES)), errors="replace")
        # The zero bytes that a crash can leave also look like UTF-16, but do not decode to JSON.
        return not text.encoding.startswith("utf-8") and bool(_START_OF_JSON.match(text.read()))
    return False


def convert_to_utf8(path: Path) -> None:
    """Write a file again as UTF-8, or leave it as it is if it cannot be decoded."""

    def lines() -> Iterator[str]:
        # The file closes after its last line, in time for Windows to allow its replacement.
        with open_text(path.open("rb")) as text:
            yield from text

    with suppress(UnicodeError):
        write_atomically(path, lines())
