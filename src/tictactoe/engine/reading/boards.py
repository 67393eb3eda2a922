"""Reading a board."""

from typing import NamedTuple

from tictactoe.engine.reading.labels import Grid
from tictactoe.engine.reading.layouts import compact_grid, is_square, layouts
from tictactoe.engine.reading.signs import UnknownSignError, read_signs
from tictactoe.engine.rules import MAX_SIZE, MIN_SIZE
from tictactoe.errors import NotationError
from tictactoe.notation.pasted import clean

_COMPACT_SIGNS = set("xXoO0.-_")


class BoardReading(NamedTuple):
    """The `cells` as `X`, `O` and `.`, row by row. A `note` says how a doubt was settled."""

    cells: str
    note: str = ""


def read_board(text: str) -> BoardReading:
    """The one board that the text can be.

    >>> read_board("[['X', None, 'O'], [None, 'X', None], ['O', None, None]]").cells
    'X.O.X.O..'
    """
    text = clean(text)
    if is_compact(text):
        return BoardReading(*read_signs(compact_grid(text), is_compact=True))
    grids: list[Grid] = []
    errors: list[NotationError] = []
    for layout in layouts(text):
        grids += layout
        readings = set()
        for grid in filter(_has_a_boards_shape, layout):
            try:
                readings.add(BoardReading(*read_signs(grid)))
            except NotationError as error:
                errors.append(error)
        if len(readings) > 1:
            either = " or ".join(sorted(reading.cells for reading in readings))
            raise NotationError(f"Row by row, that could be {either}. Write '.' in empty cells.")
        if readings:
            return readings.pop()
        # Where every sign is known, the doubt about them must not give way to a wilder layout.
        if doubts := [error for error in errors if not isinstance(error, UnknownSignError)]:
            raise doubts[0]
    # Such as the one board in a report.
    barred = [line for line in text.split("\n") if "|" in line]
    if len(barred) == 1 and is_compact(barred[0]):
        return read_board(barred[0])
    if errors:
        raise errors[0]
    return _read_misshapen(compact_grid(text), grids)


def is_compact(text: str) -> bool:
    """Is this a board in the program's own spelling, `X.O|.X.|O..`?"""
    grid = compact_grid(text)
    return _has_a_boards_shape(grid) and all(_COMPACT_SIGNS.issuperset(row) for row in grid)


def _has_a_boards_shape(grid: Grid) -> bool:
    return MIN_SIZE <= len(grid) <= MAX_SIZE and is_square(grid)


def _read_misshapen(compact: Grid, candidates: list[Grid]) -> BoardReading:
    """Say what is wrong with the shape. A square of the wrong size is left for `Rules` to name."""
    if is_square(compact):
        return BoardReading(*read_signs(compact))
    # The likeliest layout is the one with the most rows that are as long as a board's.
    grid = max([compact, *candidates], key=_fit)
    if 2 * _fit(grid) < len(grid):
        raise NotationError("A board is square, like X.O|.X.|O.., and no square was found in this.")
    number, row = next(
        ((n, row) for n, row in enumerate(grid, start=1) if len(row) != len(grid)), (1, grid[0])
    )
    raise NotationError(
        f"A board is square, like X.O|.X.|O.., but this has {len(grid)} row(s) "
        f"and {len(row)} cell(s) in row {number}."
    )


def _fit(grid: Grid) -> int:
    def is_plausible(row: list[str]) -> bool:
        return MIN_SIZE <= len(row) <= MAX_SIZE and all(cell.upper() in "XO.-_" for cell in row)

    return sum(map(is_plausible, grid))
