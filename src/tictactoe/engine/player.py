"""The two sides, and what a cell can hold."""

from __future__ import annotations

from enum import StrEnum
from functools import cached_property

from tictactoe.errors import GameError


class Player(StrEnum):
    """A side, X or O, or `NONE` for nobody, as in an empty cell.

    Each member's value is the character that stands for it when a board is written as text.
    """

    X = "X"
    O = "O"  # noqa: E741
    NONE = "."

    @cached_property
    def opponent(self) -> Player:
        """The other side, or `NONE` for `NONE`."""
        if self is Player.NONE:
            return self
        return Player.O if self is Player.X else Player.X


# One enum has two names: `Player` where a side is meant, and `Cell` for what a cell holds.
Cell = Player

SIDES = (Player.X, Player.O)


def as_player(value: str) -> Player:
    """Convert a plain "X", "O" or "." to its `Player`, so that it can be compared with `is`."""
    try:
        return Player(value)
    except ValueError:
        raise GameError(f"A player or a cell is X, O or '.', not {value!r}.") from None
