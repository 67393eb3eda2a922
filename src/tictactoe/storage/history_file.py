"""Finding records in an open history file, without reading each line as JSON."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO

from tictactoe.engine import GameError
from tictactoe.storage.files import MAX_BYTES
from tictactoe.storage.records import GameRecord, Record, is_interactive, load_record

_CHUNK_BYTES = 1 << 20
_FROM_A_TOURNAMENT = b'"mode":"tournament"'


def lines_from(file: IO[bytes], offset: int) -> Iterator[bytes]:
    """Each line with its line end. One that is too long comes in pieces."""
    file.seek(offset)
    return iter(partial(file.readline, MAX_BYTES), b"")


def sound_records(lines: Iterable[bytes]) -> Iterator[Record]:
    """The records on those lines that are not damaged."""
    for line in lines:
        with suppress(GameError):
            yield load_record(line)


def records_holding(file: IO[bytes], text: str) -> Iterator[Record]:
    """The records with this string in some field. Searching the bytes needs no index."""
    needle = f'"{text}"'.encode()
    file.seek(0)
    while chunk := file.read(_CHUNK_BYTES) + file.readline(MAX_BYTES):
        if needle in chunk:
            yield from sound_records(line for line in chunk.split(b"\n") if needle in line)


def last_interactive(file: IO[bytes], offset: int) -> GameRecord | None:
    """The last ending in `play` or `watch`, from this offset on."""
    starts = []
    for line in lines_from(file, offset):
        if _FROM_A_TOURNAMENT not in line:
            starts.append(offset)
        offset += len(line)
    newest_first = sound_records(next(lines_from(file, start)) for start in reversed(starts))
    return next(filter(is_interactive, newest_first), None)
