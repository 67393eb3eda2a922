"""The immutable board."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tictactoe.engine.geometry import all_positions, canonical
from tictactoe.engine.player import Cell, Player, as_player
from tictactoe.engine.position import Position
from tictactoe.engine.reading.boards import read_board
from tictactoe.engine.rules import CLASSIC, Rules
from tictactoe.errors import CellOccupiedError, InvalidBoardSizeError

_EMPTY = Cell.NONE  # Looking up an enum's member is slow, for something done to every cell.
_SWAP_SIDES = str.maketrans("XO", "OX")


@dataclass(frozen=True, eq=False)
class Board:
    """The cells, row by row, and the rules they are played under: a complete cache key.

    >>> board = Board.parse("X.O|.X.|O..")
    >>> print(f"{board:numbered}")
    X | 8 | O
    --+---+--
    4 | X | 6
    --+---+--
    O | 2 | 3
    """

    cells: tuple[Cell, ...]
    rules: Rules = CLASSIC

    def __post_init__(self) -> None:
        size = self.rules.size
        if len(self.cells) != size * size:
            raise InvalidBoardSizeError(
                f"A {size}x{size} board has {size * size} cells, not {len(self.cells)}."
            )
        # A list passed in would be a way to change the board from outside.
        cells = tuple(self.cells)
        if set(map(type, cells)) != {Cell}:
            cells = tuple(map(as_player, cells))
        object.__setattr__(self, "cells", cells)

    @classmethod
    def empty(cls, rules: Rules = CLASSIC) -> Board:
        """A board with no marks."""
        return cls((Cell.NONE,) * rules.size**2, rules)

    @classmethod
    def parse(cls, text: str, rules: Rules | None = None) -> Board:
        """Read `X.O|.X.|O..`, or any other spelling. Without `rules`, the text implies the size.

        Any arrangement of marks is accepted; `GameState.from_board` checks that it can arise.
        """
        cells = read_board(text).cells
        return cls(tuple(map(Cell, cells)), rules or Rules(math.isqrt(len(cells))))

    @property
    def size(self) -> int:
        """The number of rows, and of columns."""
        return self.rules.size

    @cached_property
    def empty_positions(self) -> tuple[Position, ...]:
        """The free cells, row by row."""
        places = zip(all_positions(self.size), self.cells, strict=True)
        return tuple([position for position, cell in places if cell is _EMPTY])

    @property
    def empty_count(self) -> int:
        """How many cells are free."""
        return self.cells.count(_EMPTY)

    @property
    def filled_count(self) -> int:
        """How many cells hold a mark."""
        return len(self.cells) - self.empty_count

    @property
    def to_move(self) -> Player:
        """Whose turn the number of marks implies."""
        first = self.rules.first
        return first.opponent if self.filled_count % 2 else first

    @property
    def text(self) -> str:
        """One character a cell, row by row, with no separators."""
        return "".join(self.cells)

    @property
    def canonical_text(self) -> str:
        """`text`, made the same for all mirror images and for either side starting."""
        text = self.text if self.rules.first is Player.X else self.text.translate(_SWAP_SIDES)
        return canonical(text, self.size)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __getitem__(self, position: Position) -> Cell:
        if not isinstance(position, Position):
            raise TypeError(f"A board is read as board[Position(row, col)], not with {position!r}")
        return self.cells[position.to_index(self.size)]

    def place(self, position: Position, player: Player) -> Board:
        """A new board with one more mark."""
        index = position.to_index(self.size)
        if self.cells[index] is not _EMPTY:
            raise CellOccupiedError(f"{position} is already taken by {self.cells[index]}.")
        return Board((*self.cells[:index], player, *self.cells[index + 1 :]), self.rules)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.cells == other.cells and self.rules == other.rules

    def __hash__(self) -> int:
        # Boards that differ only in their rules seldom share a cache; `__eq__` tells them apart.
        return hash(self.cells)

    def __str__(self) -> str:
        return format(self, "grid")

    def __format__(self, spec: str) -> str:
        """`compact` is one line; `grid` is drawn; `numbered` shows what to type for each cell."""
        if spec == "compact":
            return "|".join("".join(row) for row in self._rows(list(self.cells)))
        if spec in ("grid", ""):
            return self._grid(list(self.cells))
        if spec == "numbered":
            places = zip(all_positions(self.size), self.cells, strict=True)
            return self._grid(
                [entry_for(at, self.size) if cell is Cell.NONE else cell for at, cell in places]
            )
        raise ValueError(f"Unknown board format {spec!r}: use compact, grid or numbered.")

    def _rows(self, texts: list[str]) -> list[list[str]]:
        return [texts[start : start + self.size] for start in range(0, len(texts), self.size)]

    def _grid(self, texts: list[str]) -> str:
        width = max(map(len, texts))
        rule = "-+-".join(["-" * width] * self.size)
        rows = (" | ".join(text.ljust(width) for text in row) for row in self._rows(texts))
        return f"\n{rule}\n".join(row.rstrip() for row in rows)


def available_moves(board: Board) -> list[Position]:
    """The empty cells, row by row."""
    if not isinstance(board, Board):
        raise TypeError(f"available_moves takes a Board, as in state.board, not {type(board)}")
    return list(board.empty_positions)


def entry_for(position: Position, size: int) -> str:
    """What a player types for a cell: its numpad digit on 3x3, otherwise its name."""
    return str(7 - 3 * position.row + position.col) if size == 3 else str(position)
