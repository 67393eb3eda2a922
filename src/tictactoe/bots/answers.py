"""Reading what a user's agent returns."""

import reprlib
from collections.abc import Mapping, Set
from contextlib import suppress
from typing import Any

from tictactoe.engine import GameError, OutOfBoundsError, Position
from tictactoe.engine.geometry import all_positions
from tictactoe.errors import AgentError


def read_answer(answer: object, size: int) -> Position:
    """The cell that a `Position`, a `(row, col)` pair or a name stands for.

    >>> read_answer((1, 2), 3) == read_answer([1, 2], 3) == read_answer("c2", 3)
    True
    """
    position = answer if isinstance(answer, Position) else _convert(answer)
    try:
        return all_positions(size)[position.to_index(size)]
    except OutOfBoundsError as error:
        raise AgentError(f"it made an illegal move: {str(error).rstrip('.')}") from None


def _convert(answer: Any) -> Position:
    with suppress(GameError, TypeError, ValueError):
        if isinstance(answer, str):
            return Position.parse(answer)
        if not isinstance(answer, Set | Mapping | bytes):  # These unpack, but to no row and column.
            row, col = answer
            return Position(row, col)
    raise AgentError(
        f"it returned {reprlib.repr(answer)}, which is not a Position, "
        'a (row, col) pair from 0, or a name like "B2"'
    )
