"""The two sides, and what a square can hold."""

from __future__ import annotations

from enum import StrEnum
from functools import cached_property

from tictactoe.errors import GameError


class Player(StrEnum):
    """A side. Its value is the character that stands for it on a board."""

    X = "X"
    O = "O"  # noqa: E741
    NONE = "."

    @cached_property
    def opponent(self) -> Player:
        """The other side, or `NONE` for `NONE`."""
        if self is Player.NONE:
            return self
        return Player.O if self is Player.X else Player.X


# Signatures say `Player` for "whose turn" and `Cell` for "what is in a square".
Cell = Player

SIDES = (Player.X, Player.O)


def as_player(value: str) -> Player:
    """The member that equals `value`. A plain "X" is equal to `Player.X`, but is not it."""
    try:
        return Player(value)
    except ValueError:
        raise GameError(f"A player or a cell is X, O or '.', not {value!r}.") from None
