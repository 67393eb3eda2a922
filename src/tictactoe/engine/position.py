"""The address of a cell."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from tictactoe.errors import NotationError, OutOfBoundsError

COLUMN_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@dataclass(frozen=True, order=True)
class Position:
    """A cell's row and column, counted from 0. `Position(0, 0)` is the top left cell, A1.

    >>> str(Position(2, 1)), Position(2, 1).to_index(3)
    ('B3', 7)
    """

    row: int
    col: int

    def __post_init__(self) -> None:
        for name, value in (("row", self.row), ("col", self.col)):
            if isinstance(value, bool) or not hasattr(value, "__index__") or value < 0:
                raise OutOfBoundsError(f"Rows and columns are whole numbers from 0, not {value!r}.")
            object.__setattr__(self, name, int(value))  # A bot may hand over a NumPy integer.

    def to_index(self, size: int = 3) -> int:
        """Return this cell's index in a board's cells, which are counted row by row from 0."""
        if self.row >= size or self.col >= size:
            corner = Position(size - 1, size - 1)
            raise OutOfBoundsError(f"{self} is off the board, which runs from A1 to {corner}.")
        return self.row * size + self.col

    @classmethod
    def from_index(cls, index: int, size: int = 3) -> Position:
        """Return the position of the cell with this index on a board of this size."""
        return cls(*divmod(index, size))

    @classmethod
    def parse(cls, text: str) -> Position:
        """Read a cell's name, such as `B2`, in either letter case.

        >>> Position.parse("c1")
        Position(row=0, col=2)
        """
        match = re.fullmatch(r"\s*([A-Za-z])\s*([1-9][0-9]?)\s*", text)
        if not match:
            raise NotationError(f"{text.strip()[:20]!r} is not a cell: give one like B2.")
        return cls(int(match[2]) - 1, COLUMN_LETTERS.index(match[1].upper()))

    @cached_property
    def name(self) -> str:
        """The column letter and the row number, as in `B2`."""
        if self.col >= len(COLUMN_LETTERS):
            return f"row {self.row + 1}, column {self.col + 1}"
        return f"{COLUMN_LETTERS[self.col]}{self.row + 1}"

    def __str__(self) -> str:
        return self.name
