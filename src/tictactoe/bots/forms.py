"""The forms in which a bot can be shown a position, and the forms in which it can answer."""

import operator
import reprlib
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from tictactoe.engine import GameState, Player, Position
from tictactoe.engine.geometry import all_positions
from tictactoe.errors import AgentError, GameError


class Shape(StrEnum):
    """What a bot's first parameter is given."""

    STATE = "state"
    ROWS = "rows"
    FLAT = "flat"
    TEXT = "text"


# The shapes that a user can ask for. A bot gets the `GameState` only by default.
BOARD_SHAPES = (Shape.ROWS, Shape.FLAT, Shape.TEXT)


@dataclass(frozen=True)
class BotForm:
    """How to show positions to a bot: what `--bot-board` and `--bot-marks` say.

    Attributes:
        shape: The shape of the board, or None if it is still to be found by trial.
        marks: What stands for the side that started, the other side and an empty cell. None
            means "X", "O" and None, or "." for an empty cell in text.
    """

    shape: Shape | None = None
    marks: Sequence[object] | None = None

    @property
    def is_told(self) -> bool:
        """Whether a shape or marks are given. Only then can a bot also take the mover's mark."""
        return self.shape is not None or self.marks is not None

    def board(self, state: GameState, shape: Shape) -> object:
        """Return the position in `shape`, as a new value that the bot is free to change.

        >>> from tictactoe import Rules, parse_moves
        >>> BotForm(marks=(1, -1, 0)).board(parse_moves("B1 A2", Rules()), Shape.FLAT)
        [0, 1, 0, -1, 0, 0, 0, 0, 0]
        """
        if shape is Shape.STATE:
            return state
        marks, size = self.marks_by_side(state), state.board.size
        cells = [marks[cell] for cell in state.board.cells]
        if shape is Shape.ROWS:
            return [cells[start : start + size] for start in range(0, len(cells), size)]
        return cells if shape is Shape.FLAT else "".join(map(str, cells))

    def marks_by_side(self, state: GameState) -> dict[Player, object]:
        """Return the mark of each side, and of an empty cell.

        The side that started always has the first mark, so that a board says whose turn it is.
        """
        marks = self.marks or ("X", "O", "." if self.shape is Shape.TEXT else None)
        first = state.rules.first
        return dict(zip((first, first.opponent, Player.NONE), marks, strict=True))


UNTOLD = BotForm()


def told_form(board: str | None, marks: Sequence[object] | None) -> BotForm:
    """Return the form that a user has asked for. Raise `GameError` if no bot could read it."""
    if board is not None and board not in BOARD_SHAPES:
        raise GameError(f"A bot's board is rows, flat or text, not {board!r}.")
    if marks is not None:
        if not isinstance(marks, Sequence) or len(marks) != 3:
            raise GameError(
                f"A bot's marks are three: X's, O's and an empty cell's, not {marks!r}."
            )
        marks = tuple(marks)
        written: Sequence[object] = [str(mark) for mark in marks] if board == Shape.TEXT else marks
        if any(written.count(mark) > 1 for mark in written):
            raise GameError(f"A bot's three marks must differ, not {marks!r}.")
        if board == Shape.TEXT and any(len(str(mark)) != 1 for mark in marks):
            raise GameError(f"In a board of text each mark is one character, not {marks!r}.")
    return BotForm(None if board is None else Shape(board), marks)


def read_answer(answer: object, size: int) -> Position:
    """Return the cell that a `Position`, a `(row, col)` pair, a name or an index stands for.

    >>> {str(read_answer(each, 3)) for each in [Position(1, 2), (1, 2), [1, 2], "c2", 5]}
    {'C2'}
    """
    if isinstance(answer, Position):
        return answer
    with suppress(GameError, TypeError, ValueError, IndexError):
        return _convert(answer, size)
    raise AgentError(
        f"it returned {reprlib.repr(answer)}, which is not a Position, a (row, col) pair from 0, "
        f'a name like "B2", or an index from 0 to {size * size - 1}'
    )


def _convert(answer: Any, size: int) -> Position:
    if isinstance(answer, str):
        return Position.parse(answer)
    if isinstance(answer, Set | Mapping | bytes | bool):
        raise TypeError  # These would unpack or index, but not to a cell that the bot meant.
    try:
        index = operator.index(answer)
    except TypeError:
        row, col = answer
        return Position(row, col)
    if index < 0:
        raise IndexError  # Many bots answer -1 when they have found no move.
    return all_positions(size)[index]
