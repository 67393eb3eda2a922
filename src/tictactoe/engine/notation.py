"""Games and cells as text. `reading` holds all that the readers tolerate."""

from collections.abc import Iterable

from tictactoe.engine.game import GameState
from tictactoe.engine.position import Position
from tictactoe.engine.reading import move_lists
from tictactoe.engine.reading.cells import parse_cell
from tictactoe.engine.rules import CLASSIC, Rules

__all__ = ["format_moves", "list_cells", "parse_cell", "parse_moves", "state_from_board"]

state_from_board = GameState.from_board
read_moves = move_lists.read_moves


def parse_moves(text: str, rules: Rules = CLASSIC) -> GameState:
    """Play out a list such as `B2 A1 C3`, `b2,a1` or `1. B2 A1 2. C3`."""
    return read_moves(text, rules).state


def format_moves(positions: Iterable[Position]) -> str:
    """The inverse of `parse_moves`."""
    return " ".join([position.name for position in positions])


def list_cells(positions: Iterable[Position], conjunction: str = "and") -> str:
    """Cells as part of a sentence.

    >>> list_cells([Position(0, 0), Position(1, 1), Position(2, 2)], "or")
    'A1, B2 or C3'
    """
    names = [str(position) for position in positions]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"
