"""Reading standard input as it arrives, in bounded memory."""

import codecs
import sys
from collections.abc import Iterator
from typing import NamedTuple

_CHUNK_BYTES = 1 << 16


class PipedLine(NamedTuple):
    """A line, counted from 1. Unless `more_has_come`, its writer may be waiting for an answer."""

    number: int
    text: str
    more_has_come: bool


def piped_lines(longest: int) -> Iterator[PipedLine]:
    """Each line of stdin. Of one that is over `longest`, only one character more is kept."""
    number, unfinished = 0, ""
    for chunk in _decoded_chunks():
        *lines, unfinished = (unfinished + chunk).split("\n")
        unfinished = unfinished[: longest + 1]
        for left, line in zip(range(len(lines) - 1, -1, -1), lines, strict=True):
            number += 1
            yield PipedLine(number, line.rstrip("\r")[: longest + 1], bool(left or unfinished))
    if unfinished:
        yield PipedLine(number + 1, unfinished, False)


def _decoded_chunks() -> Iterator[str]:
    read = sys.stdin.buffer.read1  # type: ignore[union-attr]
    data = read(_CHUNK_BYTES)
    is_utf_16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16" if is_utf_16 else "utf-8-sig")("replace")
    while data:
        yield decoder.decode(data)
        data = read(_CHUNK_BYTES)
