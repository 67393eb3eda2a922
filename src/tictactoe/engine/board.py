"""The board: an immutable grid of cells, with the rules that it is played under."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tictactoe.engine.board_text import read_board
from tictactoe.engine.claims import given_rules
from tictactoe.engine.geometry import all_positions, canonical
from tictactoe.engine.player import Cell, Player, as_player
from tictactoe.engine.position import Position
from tictactoe.engine.rules import DEFAULT_RULES, Rules
from tictactoe.errors import CellOccupiedError, InvalidBoardSizeError

_EMPTY = Cell.NONE  # A global is faster to look up than an enum's member.
_SWAP_SIDES = str.maketrans("XO", "OX")


@dataclass(frozen=True, eq=False)
class Board:
    """A grid of marks. It is immutable and hashable, so it can be the key of a cache.

    `cells` are listed row by row.

    >>> board = Board.parse("X.O|.X.|O..")
    >>> print(f"{board:numbered}")
    X | 8 | O
    --+---+--
    4 | X | 6
    --+---+--
    O | 2 | 3
    """

    cells: tuple[Cell, ...]
    rules: Rules = DEFAULT_RULES

    def __post_init__(self) -> None:
        size = self.rules.size
        if len(self.cells) != size * size:
            raise InvalidBoardSizeError(
                f"A {size}x{size} board has {size * size} cells, not {len(self.cells)}."
            )
        # Copy the cells, so that the caller's list cannot change the board later.
        cells = tuple(self.cells)
        if set(map(type, cells)) != {Cell}:  # Plain strings such as "X" become `Cell`s.
            cells = tuple(map(as_player, cells))
        object.__setattr__(self, "cells", cells)  # A frozen dataclass refuses `self.cells = ...`.

    @classmethod
    def empty(cls, rules: Rules = DEFAULT_RULES) -> Board:
        """Return a board with no marks."""
        return cls((Cell.NONE,) * rules.size**2, rules)

    @classmethod
    def parse(cls, text: str, rules: Rules | None = None) -> Board:
        """Read a board from text such as `X.O|.X.|O..`, a drawn grid or a list of rows.

        Without `rules`, they come from the text; with them, the text must agree. Any arrangement
        of marks is accepted; `GameState.from_board` checks that a game can reach it.
        """
        if not isinstance(text, str):
            raise TypeError(f"A board is text, not {type(text)}. For a list, pass str(rows).")
        cells, rules, _ = read_board(text, given_rules(rules))
        return cls(tuple(map(Cell, cells)), rules)

    @property
    def size(self) -> int:
        """The number of rows, and of columns."""
        return self.rules.size

    @cached_property
    def empty_positions(self) -> tuple[Position, ...]:
        """The positions of the empty cells, row by row."""
        places = zip(all_positions(self.size), self.cells, strict=True)
        return tuple([position for position, cell in places if cell is _EMPTY])

    @property
    def empty_count(self) -> int:
        """The number of empty cells."""
        return self.cells.count(_EMPTY)

    @property
    def filled_count(self) -> int:
        """The number of cells that hold a mark."""
        return len(self.cells) - self.empty_count

    @property
    def to_move(self) -> Player:
        """The player whose turn it is, judging by the number of marks."""
        first = self.rules.first
        return first.opponent if self.filled_count % 2 else first

    @property
    def text(self) -> str:
        """The cells as one string, row by row, as in `X.O.X.O..`."""
        return "".join(self.cells)

    @property
    def starter_as_x(self) -> str:
        """The `text`, with X and O swapped if O started, so that colour makes no difference."""
        return self.text if self.rules.first is Player.X else self.text.translate(_SWAP_SIDES)

    @property
    def canonical_text(self) -> str:
        """A string that is the same for all rotations and reflections, and for either starter."""
        return canonical(self.starter_as_x, self.size)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __getitem__(self, position: Position) -> Cell:
        if not isinstance(position, Position):
            raise TypeError(f"A board is read as board[Position(row, col)], not with {position!r}")
        return self.cells[position.to_index(self.size)]

    def place(self, position: Position, player: Player) -> Board:
        """Return a new board that also has the mark of `player` at `position`."""
        index = position.to_index(self.size)
        if self.cells[index] is not _EMPTY:
            raise CellOccupiedError(f"{position} is already taken by {self.cells[index]}.")
        return Board((*self.cells[:index], player, *self.cells[index + 1 :]), self.rules)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self.cells, self.rules) == (other.cells, other.rules)

    def __hash__(self) -> int:
        # Leaving out the rules is faster, and safe because `__eq__` compares them.
        return hash(self.cells)

    def __str__(self) -> str:
        return format(self, "grid")

    def __format__(self, spec: str) -> str:
        """Write the board as `compact` (one line), `grid`, or `numbered` (with keys to type)."""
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
    """Return the positions of the empty cells, row by row."""
    if not isinstance(board, Board):
        raise TypeError(f"available_moves takes a Board, as in state.board, not {type(board)}")
    return list(board.empty_positions)


def entry_for(position: Position, size: int) -> str:
    """Return what a player types for a cell: its name, such as `B2`, or on 3x3 a digit.

    The digits are laid out as on a numeric keypad, with 7 8 9 as the top row.
    """
    return str(7 - 3 * position.row + position.col) if size == 3 else str(position)
