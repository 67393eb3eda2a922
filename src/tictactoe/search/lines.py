"""A position as the search sees it: for each side, the lines it can still complete.

A set of cells is an int with one bit a cell. A line is the set of cells that it still lacks:

    X . .      X's lines:  {B1, C1}   {A2, A3}   {A3, B3, C3}   {C1, C2, C3}
    . O .
    . . .      A line through O's mark is gone; a line through X's mark is one cell shorter.

Nothing else about the board affects the result, so different boards often share a cache entry.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from tictactoe.engine import Board, Player
from tictactoe.engine.geometry import all_lines

Cells = int
Lines = tuple[Cells, ...]


@cache
def line_masks(size: int, k: int) -> Lines:
    """Every line of the empty board."""
    return tuple(sum(1 << index for index in line) for line in all_lines(size, k))


def cells_holding(board: Board, content: Player) -> Cells:
    """The cells with this mark in them."""
    return sum(1 << index for index, cell in enumerate(board.cells) if cell is content)


@lru_cache(maxsize=1 << 14)
def indexes(cells: Cells) -> tuple[int, ...]:
    """The index of each cell in a set.

    >>> indexes(0b10110)
    (1, 2, 4)
    """
    found = []
    while cells:
        found.append((cells & -cells).bit_length() - 1)
        cells &= cells - 1  # Clears the lowest bit.
    return tuple(found)


def unblocked_lines(board: Board, player: Player) -> Lines:
    """The lines that a side could still complete."""
    own, opposing = cells_holding(board, player), cells_holding(board, player.opponent)
    every_line = line_masks(board.size, board.rules.k)
    return tuple(line & ~own for line in every_line if not line & opposing)


def open_lines(board: Board, player: Player) -> Lines:
    """The unblocked lines that can affect the result."""
    kept: list[Cells] = []
    for line in sorted(unblocked_lines(board, player), key=int.bit_count):
        # A line that contains a shorter one can never be the first to be completed.
        if not any(line & shorter == shorter for shorter in kept):
            kept.append(line)
    return tuple(sorted(kept))


def in_reach(lines: Lines, moves: int) -> Lines:
    """The lines that could be completed in this many moves."""
    return tuple([line for line in lines if line.bit_count() <= moves])


def after_own_mark(lines: Lines, cell: Cells, moves: int) -> Lines:
    """The lines `in_reach` once their owner has taken `cell`."""
    shortened = [line ^ cell for line in lines if line & cell]
    others = [line for line in lines if not line & cell and line.bit_count() <= moves]
    for shorter in shortened:
        others = [line for line in others if line & shorter != shorter]
    return tuple(sorted(others + shortened))


def after_block(lines: Lines, cell: Cells, moves: int) -> Lines:
    """The lines `in_reach` once the other side has taken `cell`."""
    return tuple([line for line in lines if not line & cell and line.bit_count() <= moves])


def union(lines: Lines) -> Cells:
    """The cells that lie on any of the lines."""
    cells = 0
    for line in lines:
        cells |= line
    return cells


def completing(lines: Lines) -> Cells:
    """The cells that each complete a line."""
    cells = 0
    for line in lines:
        if not line & (line - 1):  # Clearing the lowest bit leaves nothing: one cell.
            cells |= line
    return cells


def shared_cells(lines: Lines, lacking: int) -> tuple[Cells, Cells]:
    """Of the lines that lack so many cells: the cells on at least one, and on at least two."""
    on_one = on_two = 0
    for line in lines:
        if line.bit_count() == lacking:
            on_two |= on_one & line
            on_one |= line
    return on_one, on_two


def without_weaker(order: Iterable[int], lines: Lines) -> Iterator[Cells]:
    """The cells in `order`, less any whose every line also passes through one earlier cell.

    That earlier cell builds and blocks all that the later one does.
    """
    earlier = 0
    for index in order:
        cell = 1 << index
        on_all_its_lines = earlier
        for line in lines:
            if line & cell:
                on_all_its_lines &= line
        if not on_all_its_lines:
            yield cell
        earlier |= cell
