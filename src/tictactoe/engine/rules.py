"""The settings that define one variant of the game."""

from __future__ import annotations

from dataclasses import dataclass

from tictactoe.engine.player import SIDES, Player
from tictactoe.errors import GameError, InvalidBoardSizeError

MIN_SIZE = 3
MAX_SIZE = 9


def default_k(size: int) -> int:
    """Return the usual number in a row that wins on a board of this size."""
    return min(size, 4) if size <= 5 else 5


@dataclass(frozen=True, init=False)
class Rules:
    """The rules of one variant of the game.

    Attributes:
        size: The number of rows, and of columns, from 3 to 9.
        k: How many marks in a row make a line. By default it suits the size.
        misere: If true, the side that completes a line loses.
        early_draw: If true, the game is drawn as soon as neither side can complete a line.
        first: The side that starts.

    >>> str(Rules(5, misere=True))
    '5x5, 4 in a row loses'
    """

    size: int
    k: int
    misere: bool
    early_draw: bool
    first: Player

    def __init__(
        self,
        size: int = 3,
        k: int | None = None,
        misere: bool = False,
        early_draw: bool = False,
        first: Player = Player.X,
    ) -> None:
        if type(size) is not int or not MIN_SIZE <= size <= MAX_SIZE:
            raise InvalidBoardSizeError(
                f"The size must be from {MIN_SIZE} to {MAX_SIZE}, not {size!r}."
            )
        if k is None:
            k = default_k(size)
        if type(k) is not int or not MIN_SIZE <= k <= size:
            allowed = f"from {MIN_SIZE} to {size}" if size > MIN_SIZE else str(size)
            raise InvalidBoardSizeError(
                f"On a {size}x{size} board k (the number in a row) must be {allowed}, not {k!r}."
            )
        if first not in SIDES:
            raise GameError(f"X or O must move first, not {first!r}.")
        # A frozen dataclass sets its fields this way. Its own `__init__` could not work out k.
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "k", k)
        object.__setattr__(self, "misere", bool(misere))
        object.__setattr__(self, "early_draw", bool(early_draw))
        object.__setattr__(self, "first", Player(first))

    @property
    def variant(self) -> Rules:
        """These rules with `first` and `early_draw` reset to their defaults.

        Neither setting changes what a position is worth to the side to move.
        """
        return Rules(self.size, self.k, self.misere)

    def __str__(self) -> str:
        return f"{self.size}x{self.size}, {self.k} in a row{' loses' if self.misere else ''}"


DEFAULT_RULES = Rules()
