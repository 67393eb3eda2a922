"""Finding records in an open history file, without reading each line as JSON."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import filterfalse
from typing import IO

from tictactoe.engine import GameError
from tictactoe.storage.files import MAX_BYTES
from tictactoe.storage.records import GameRecord, Record, is_interactive, load_record

_CHUNK_BYTES, _BACKWARD_CHUNK_BYTES = 1 << 20, 1 << 15
_FROM_A_TOURNAMENT = re.compile(rb'"mode": ?"tournament"')


def lines_from(file: IO[bytes], offset: int) -> Iterator[bytes]:
    """Each line with its line end. One that is too long comes in pieces."""
    file.seek(offset)
    return iter(partial(file.readline, MAX_BYTES), b"")


def crc_of(file: IO[bytes], length: int) -> int:
    """The checksum of the first `length` bytes: far quicker than counting them again."""
    file.seek(0)
    crc = 0
    for start in range(0, length, _CHUNK_BYTES):
        crc = zlib.crc32(file.read(min(_CHUNK_BYTES, length - start)), crc)
    return crc


def sound_records(lines: Iterable[bytes], is_checked: bool = False) -> Iterator[Record]:
    """The records on those lines that are not damaged."""
    for line in lines:
        with suppress(GameError):
            yield load_record(line, is_checked)


def records_holding(file: IO[bytes], text: str) -> Iterator[Record]:
    """The records with this string in some field. Searching the bytes needs no index."""
    needle = f'"{text}"'.encode()
    file.seek(0)
    while chunk := file.read(_CHUNK_BYTES) + file.readline(MAX_BYTES):
        if needle in chunk:
            yield from sound_records(line for line in chunk.split(b"\n") if needle in line)


def interactive_between(
    file: IO[bytes], start: int, end: int, is_checked: bool
) -> Iterator[GameRecord]:
    """The endings in `play` or `watch` between two offsets, last first."""
    lines = filterfalse(_FROM_A_TOURNAMENT.search, _lines_backwards(file, start, end))
    return filter(is_interactive, sound_records(lines, is_checked))


def _lines_backwards(file: IO[bytes], start: int, end: int) -> Iterator[bytes]:
    partial_line = b""
    while end > start:
        size = min(_BACKWARD_CHUNK_BYTES, end - start)
        end -= size
        file.seek(end)
        partial_line, *lines = (file.read(size) + partial_line[:MAX_BYTES]).split(b"\n")
        yield from reversed(lines)
    yield partial_line
