"""Divides standard input into boards, for `solve -`.

A board takes one line, or else all the lines up to an empty one. Some lines could be either:
`---------` is an empty board, and also the top of a drawing. Such a line is taken for a board if
nothing has arrived after it, because the program that sent it may be waiting for the answer.
"""

import codecs
import io
from collections.abc import Callable, Iterator
from typing import NamedTuple, TextIO

from tictactoe.notation.boards import is_own_spelling
from tictactoe.notation.layouts import looks_like_a_rule
from tictactoe.notation.pasted import LONGEST_TEXT

_MOST_LINES_A_BOARD = 100
_FEWEST_LINES_A_BOARD = 3
_CHUNK_BYTES = 1 << 16


class PipedBoard(NamedTuple):
    """The part of the input that should be one board.

    Attributes:
        text: The lines of the board.
        where: The place of the lines in the input, as in "lines 1 to 5".
    """

    text: str
    where: str


class _Line(NamedTuple):
    """A line of the input.

    Attributes:
        number: The line's number, counted from 1.
        text: The line, without its line end.
        is_awaited: Whether the writer may be waiting for an answer before it sends more.
    """

    number: int
    text: str
    is_awaited: bool


def piped_boards(stream: TextIO, is_board: Callable[[str], bool]) -> Iterator[PipedBoard]:
    """Yield the text of each board in `stream` as soon as that board is known to be whole."""
    block: list[_Line] = []  # The lines that may yet turn out to be one drawing
    for line in _lines(stream):
        is_surely_whole = is_own_spelling(line.text) and not looks_like_a_rule(line.text)
        if (is_surely_whole or (line.is_awaited and not block)) and is_board(line.text):
            yield from _boards_in(block, is_board)
            yield _joined([line])
            block = []
        elif not line.text or len(block) == _MOST_LINES_A_BOARD:
            yield from _boards_in(block, is_board)
            block = [line] if line.text else []
        else:
            block.append(line)
    yield from _boards_in(block, is_board)


def _lines(stream: TextIO) -> Iterator[_Line]:
    """Yield each line of `stream`. A line too long to be a board is cut short, to save memory."""
    # `readline` cannot tell whether more input has arrived, so this reads whatever is there.
    chunks = iter(lambda: stream.buffer.read1(_CHUNK_BYTES), b"")  # type: ignore[attr-defined]
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    number, unfinished = 0, ""
    for text in codecs.iterdecode(chunks, stream.encoding, "replace"):
        *lines, unfinished = (unfinished + line_ends.decode(text)).split("\n")
        unfinished = unfinished[: LONGEST_TEXT + 1]
        for count, line in enumerate(lines, start=1):
            is_newest = count == len(lines) and not unfinished
            yield _Line(number + count, line[: LONGEST_TEXT + 1], is_awaited=is_newest)
        number += len(lines)
    if unfinished:
        yield _Line(number + 1, unfinished, is_awaited=True)


def _boards_in(block: list[_Line], is_board: Callable[[str], bool]) -> Iterator[PipedBoard]:
    """Yield `block` as one board if it is a drawing, even a faulty one, or else line by line."""
    filled = [line for line in block if line.text.strip()]
    rows = [line.text for line in filled if not looks_like_a_rule(line.text)]
    seems_one_drawing = len(rows) >= _FEWEST_LINES_A_BOARD and not any(
        is_own_spelling(row) or is_board(row) for row in rows
    )
    if seems_one_drawing or (len(block) > 1 and is_board(_joined(block).text)):
        yield _joined(block)
    else:
        yield from (_joined([line]) for line in filled)


def _joined(lines: list[_Line]) -> PipedBoard:
    first, last = lines[0].number, lines[-1].number
    where = f"line {first}" if first == last else f"lines {first} to {last}"
    return PipedBoard("\n".join(line.text for line in lines), where)
