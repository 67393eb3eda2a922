"""Telling where one board ends and the next begins, for `solve -`."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tictactoe.notation.boards import is_own_spelling
from tictactoe.notation.layouts import looks_like_a_rule
from tictactoe.terminal.piped_lines import PipedLine

_MOST_LINES_A_BOARD = 100
_FEWEST_LINES_A_BOARD = 3


class PipedBoard(NamedTuple):
    """The text of what should be one board, and which lines it came from."""

    text: str
    where: str


def piped_boards(
    lines: Iterable[PipedLine], is_board: Callable[[str], bool]
) -> Iterator[PipedBoard]:
    """A board takes one line, or else all the lines up to an empty one.

    A program that writes one board and waits gets it answered at once.
    """
    block: list[PipedLine] = []
    for line in lines:
        is_surely_whole = is_own_spelling(line.text) and not looks_like_a_rule(line.text)
        if (is_surely_whole or not (block or line.more_has_come)) and is_board(line.text):
            yield from _divide(block, is_board)
            yield _joined([line])
            block = []
        elif not line.text or len(block) == _MOST_LINES_A_BOARD:
            yield from _divide(block, is_board)
            block = [line] if line.text else []
        else:
            block.append(line)
    yield from _divide(block, is_board)


def _divide(block: list[PipedLine], is_board: Callable[[str], bool]) -> Iterator[PipedBoard]:
    """One board if the lines make one, or if they seem meant to; otherwise one a line."""
    filled = [line for line in block if line.text.strip()]
    rows = [line.text for line in filled if not looks_like_a_rule(line.text)]
    seems_one = len(rows) >= _FEWEST_LINES_A_BOARD and not any(
        is_own_spelling(row) or is_board(row) for row in rows
    )
    if seems_one or (len(block) > 1 and is_board(_joined(block).text)):
        yield _joined(block)
    else:
        yield from (_joined([line]) for line in filled)


def _joined(lines: list[PipedLine]) -> PipedBoard:
    first, last = lines[0].number, lines[-1].number
    where = f"line {first}" if first == last else f"lines {first} to {last}"
    return PipedBoard("\n".join(line.text for line in lines), where)
