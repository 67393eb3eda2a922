"""A position as the searches see it: for each side, the lines that it can still complete.

A set of cells is an int with one bit for each cell. A line is stored as the set of cells that it
still lacks, so it shrinks when its owner marks one of them, and is gone when the opponent does:

    X . .      X's lines:  {B1, C1}   {A2, A3}   {A3, B3, C3}   {C1, C2, C3}
    . O .
    . . .

Nothing else about the board affects the result, so different boards often share a cache entry.

The searches use three words for tactics. With k=5, and the move at `*`:

    O X X X X .       A threat is a line that lacks one cell. It must be blocked.
    O X X X * .       A forcing move makes a threat.
    . X X X * .       A fork makes two threats at once, and so wins.
"""

from functools import cache, lru_cache

from tictactoe.engine import Board, Cell, Player
from tictactoe.engine.geometry import all_lines, symmetries

Cells = int
Lines = tuple[Cells, ...]

ANYWHERE: Cells = -1  # Every bit is set, so this holds every cell of any board.


@lru_cache(maxsize=1 << 14)
def indexes(cells: Cells) -> tuple[int, ...]:
    """Return the index of each cell in a set.

    >>> indexes(0b10110)
    (1, 2, 4)
    """
    found = []
    while cells:
        found.append((cells & -cells).bit_length() - 1)  # `cells & -cells` is the lowest bit.
        cells &= cells - 1  # This clears the lowest bit.
    return tuple(found)


# From a board to cells and lines.


def cells_holding(board: Board, content: Player) -> Cells:
    """Return the set of cells that hold `content`: X, O or NONE."""
    return sum(1 << index for index, cell in enumerate(board.cells) if cell is content)


def legal_moves(board: Board) -> tuple[int, ...]:
    """Return the index of each empty cell. Inside the searches, a move is such an index."""
    return indexes(cells_holding(board, Cell.NONE))


def representatives(board: Board) -> dict[int, int]:
    """Map each legal move to the first of its mirror images, which is searched for all of them.

    >>> sorted(set(representatives(Board.empty()).values()))  # A corner, an edge and the centre.
    [0, 1, 4]
    """
    cells = board.cells
    unchanged_by = [
        order
        for order in symmetries(board.size)
        if all(cells[source] is cell for source, cell in zip(order, cells, strict=True))
    ]
    return {move: min(order[move] for order in unchanged_by) for move in legal_moves(board)}


@cache
def line_masks(size: int, k: int) -> Lines:
    """Return every line of the empty board, each as a set of cells."""
    return tuple(sum(1 << index for index in line) for line in all_lines(size, k))


def unblocked_lines(board: Board, player: Player) -> Lines:
    """Return the lines that hold no mark of `player`'s opponent."""
    own, opposing = cells_holding(board, player), cells_holding(board, player.opponent)
    every_line = line_masks(board.size, board.rules.k)
    return tuple(line & ~own for line in every_line if not line & opposing)


def open_lines(board: Board, player: Player) -> Lines:
    """Return `player`'s unblocked lines in sorted order, without any that cannot matter."""
    kept: list[Cells] = []
    for line in sorted(unblocked_lines(board, player), key=int.bit_count):
        # A line that contains a shorter one can never be the first to be completed.
        if not any(line & shorter == shorter for shorter in kept):
            kept.append(line)
    return tuple(sorted(kept))


# What a move does to one side's lines.


def in_reach(lines: Lines, moves: int) -> Lines:
    """Return the lines that their owner could complete with `moves` more marks."""
    return tuple([line for line in lines if line.bit_count() <= moves])


def after_own_mark(lines: Lines, cell: Cells, moves: int) -> Lines:
    """Return the lines that still matter once their owner has taken `cell` and has `moves` left."""
    shortened = [line ^ cell for line in lines if line & cell]
    others = [line for line in lines if not line & cell and line.bit_count() <= moves]
    for shorter in shortened:
        others = [line for line in others if line & shorter != shorter]
    return tuple(sorted(others + shortened))


def after_block(lines: Lines, cell: Cells, moves: int) -> Lines:
    """Return the lines that their owner, with `moves` left, could complete without `cell`."""
    return tuple([line for line in lines if not line & cell and line.bit_count() <= moves])


# The tactics in one side's lines.


def union(lines: Lines) -> Cells:
    """Return the cells that lie on any of the lines."""
    cells = 0
    for line in lines:
        cells |= line
    return cells


def completing(lines: Lines) -> Cells:
    """Return the cells on which one mark completes a line."""
    cells = 0
    for line in lines:
        if not line & (line - 1):  # Clearing the lowest bit leaves nothing, so it lacks one cell.
            cells |= line
    return cells


def forcing_and_forking(lines: Lines) -> tuple[Cells, Cells]:
    """Return the cells on which a mark makes a threat, and those on which it makes two."""
    forcing = forking = 0
    for line in lines:
        if line.bit_count() == 2:
            forking |= forcing & line
            forcing |= line
    return forcing, forking


def fork_stoppers(lines: Lines) -> Cells:
    """Return the cells that each stop every fork that the lines' owner could make next turn.

    If there is no fork to stop, any cell will do, and the result is `ANYWHERE`.
    """
    two_short = [line for line in lines if line.bit_count() == 2]
    stoppers = ANYWHERE
    for number, line in enumerate(two_short):
        for other in two_short[:number]:
            if line & other:
                stoppers &= line | other
    return stoppers
