"""Facts about a square grid: its cells, its lines and its symmetries.

A cell's index is its place when the cells are counted row by row, from 0.
"""

from functools import cache
from operator import itemgetter

from tictactoe.engine.position import Position

# The directions of a line, as (row step, column step): a row, a column and the two diagonals.
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@cache
def all_positions(size: int) -> tuple[Position, ...]:
    """Return the position of every cell, row by row."""
    return tuple(Position.from_index(index, size) for index in range(size * size))


@cache
def all_lines(size: int, k: int) -> tuple[range, ...]:
    """Return every straight line of `k` cells, as a range of cell indexes.

    >>> [list(line) for line in all_lines(3, 3)][-2:]
    [[0, 4, 8], [2, 4, 6]]
    """
    lines = []
    for down, across in _DIRECTIONS:
        step = down * size + across
        for start in range(size * size):
            row, col = divmod(start, size)
            if row + down * (k - 1) < size and 0 <= col + across * (k - 1) < size:
                lines.append(range(start, start + step * k, step))
    return tuple(lines)


@cache
def line_slices(size: int, k: int) -> tuple[slice, ...]:
    """Return every line of `k` cells as a slice, which cuts that line out of a board's cells."""
    return tuple(slice(line.start, line.stop, line.step) for line in all_lines(size, k))


def completed_lines(cells: str, size: int, k: int) -> list[slice]:
    """Return the lines that one side fills. `cells` has X, O or `.` for each cell, row by row."""
    complete = ("X" * k, "O" * k)
    return [line for line in line_slices(size, k) if cells[line] in complete]


@cache
def lines_through(size: int, k: int) -> tuple[tuple[range, ...], ...]:
    """Return, for each cell index, the lines of `k` cells that pass through that cell."""
    lines = all_lines(size, k)
    return tuple(tuple(line for line in lines if cell in line) for cell in range(size * size))


@cache
def symmetries(size: int) -> tuple[tuple[int, ...], ...]:
    """Return the grid's four rotations and four reflections, each as an order of cell indexes."""
    rows = [tuple(range(start, start + size)) for start in range(0, size * size, size)]
    orders = []
    for _ in range(4):
        orders.append(tuple(index for row in rows for index in row))
        orders.append(tuple(index for row in rows for index in reversed(row)))
        rows = list(zip(*reversed(rows), strict=True))
    return tuple(orders)


def canonical(cells: str, size: int) -> str:
    """Return a string that is the same for a board and all its rotations and reflections.

    `cells` has one character for each cell, row by row.

    >>> canonical("X........", 3) == canonical("......X..", 3)
    True
    """
    return min("".join(itemgetter(*order)(cells)) for order in symmetries(size))
