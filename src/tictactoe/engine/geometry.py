"""Facts about a square grid: its cells, its lines and its symmetries."""

from functools import cache

from tictactoe.engine.position import Position

_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@cache
def all_positions(size: int) -> tuple[Position, ...]:
    """Every cell, row by row."""
    return tuple(Position.from_index(index, size) for index in range(size * size))


@cache
def all_lines(size: int, k: int) -> tuple[range, ...]:
    """The cell indexes of every straight run of `k` cells.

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
    """`all_lines`, ready to cut out of a board's text or cells."""
    return tuple(slice(line.start, line.stop, line.step) for line in all_lines(size, k))


@cache
def lines_through(size: int, k: int) -> tuple[tuple[range, ...], ...]:
    """For each cell index, the lines that pass through it."""
    lines = all_lines(size, k)
    return tuple(tuple(line for line in lines if cell in line) for cell in range(size * size))


@cache
def symmetries(size: int) -> tuple[tuple[int, ...], ...]:
    """The four rotations and four reflections, each as a reordering of the cell indexes."""
    rows = [tuple(range(start, start + size)) for start in range(0, size * size, size)]
    orders = []
    for _ in range(4):
        orders.append(tuple(index for row in rows for index in row))
        orders.append(tuple(index for row in rows for index in reversed(row)))
        rows = list(zip(*reversed(rows), strict=True))
    return tuple(orders)


def canonical(cells: str, size: int) -> str:
    """One spelling shared by a board (a character a cell) and all its mirror images.

    >>> canonical("X........", 3) == canonical("......X..", 3)
    True
    """
    return min("".join([cells[index] for index in order]) for order in symmetries(size))
