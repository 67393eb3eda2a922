"""Games and cells as text. The `notation` layer reads the text, and this module plays it out."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tictactoe.engine.game import GameState, Move, replay
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.player import Player
from tictactoe.engine.position import Position
from tictactoe.engine.rules import DEFAULT_RULES, Rules
from tictactoe.errors import GameError, OutOfBoundsError
from tictactoe.notation.moves import WrittenMove, read_cell, read_move_list

__all__ = ["format_moves", "list_cells", "parse_cell", "parse_moves", "state_from_board"]

state_from_board = GameState.from_board


class GameReading(NamedTuple):
    """A game that was read from text.

    Attributes:
        state: The position that the text leads to.
        note: A sentence for the user if the text could have meant something else, or else "".
    """

    state: GameState
    note: str = ""


def parse_cell(text: str, size: int) -> Position:
    """Return the cell that `text` names: `b2`, `2b`, `2,2`, `2 2` or, on 3x3, a keypad digit.

    >>> parse_cell("c1", 3) == parse_cell("1,3", 3) == parse_cell("9", 3)
    True
    """
    if not isinstance(text, str):
        raise TypeError(f'A cell is text, as in "B2", not {type(text)}')
    position = Position(*read_cell(text, size))
    position.to_index(size)  # Raises if the cell is off this board.
    return position


def parse_moves(text: str, rules: Rules = DEFAULT_RULES) -> GameState:
    """Return the state after a list of moves such as `B2 A1 C3`, `b2,a1` or `1. B2 A1 2. C3`."""
    return read_moves(text, rules).state


def read_moves(text: str, rules: Rules) -> GameReading:
    """Play out a list of moves, and return its state with a note on how it was read.

    >>> read_moves("1. X: 2,2 O: 1,1?  2. X: 3,3!  1-0", Rules()).note
    'Read as row,column from 1: B2 A1 C3.'
    """
    if not isinstance(text, str):
        raise TypeError(
            f'A move list is text, as in "B2 A1", not {type(text)}. '
            "Join a list of names with spaces, or give a list of Positions to replay(rules, moves)."
        )
    if not isinstance(rules, Rules):
        raise TypeError(f"The rules are a Rules, as in Rules(size=4), not {type(rules)}")
    # A history holds millions of lists in the program's own spelling, so try that first.
    words, by_name = text.split(), _positions_by_name(rules.size)
    if "\n" not in text and by_name.keys() >= set(words):
        return GameReading(replay(rules, [by_name[word] for word in words]))

    written, read_as = read_move_list(text, rules.size)
    names = format_moves(Position(move.row, move.col) for move in written)
    note = f"Read as {read_as}: {names}." if read_as else ""
    try:
        moves = [_checked(move, number, rules) for number, move in enumerate(written, start=1)]
        return GameReading(replay(rules, moves), note)
    except GameError as error:
        raise type(error)(f"{error} {note}".rstrip()) from None


def format_moves(positions: Iterable[Position]) -> str:
    """Return the cells as a move list, `B2 A1 C3`, which `parse_moves` reads back."""
    return " ".join([position.name for position in positions])


def list_cells(positions: Iterable[Position], conjunction: str = "and") -> str:
    """Return the cells as part of a sentence, with `conjunction` before the last.

    >>> list_cells([Position(0, 0), Position(1, 1), Position(2, 2)], "or")
    'A1, B2 or C3'
    """
    names = [str(position) for position in positions]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


@cache
def _positions_by_name(size: int) -> dict[str, Position]:
    return {position.name: position for position in all_positions(size)}


def _checked(move: WrittenMove, number: int, rules: Rules) -> Move | Position:
    """Return a written move as `replay` takes it, or raise `OutOfBoundsError`.

    Every cell is checked before any is played. A list that was meant for a larger board then gets
    an error that says so, and not an error about some earlier move.
    """
    position = Position(move.row, move.col)
    try:
        position.to_index(rules.size)
    except OutOfBoundsError as error:
        raise OutOfBoundsError(f"Move {number}: {error}") from None
    return Move(Player(move.side), position) if move.side else position
