"""A rough worth of each move under any rules, from the lines that pass through its cell.

The provers try the likeliest moves first, and the worth breaks ties that nothing else does. The
measure is the potential of Erdős and Selfridge: a line that lacks n cells is worth
2**-n of a win, and a cell is worth the sum of the lines through it.
"""

from collections.abc import Iterable
from struct import Struct

from tictactoe.engine import Board, Position
from tictactoe.search.lines import (
    Cells,
    Lines,
    in_reach,
    indexes,
    legal_moves,
    open_lines,
    unblocked_lines,
)

_LANE_BITS = 16


class Potential(dict[Cells, int]):
    """A table that adds up the worth of lines, for all the cells at once.

    It maps a line to one long int, with a 16-bit lane for each cell and one more for the total:

        total | cell 8 | ... | cell 2 | cell 1 | cell 0
          2   |   0    | ... |   2    |   2    |   0        the line {1, 2}, with a win worth 8

    Adding two such ints adds every lane, far faster than a loop over the cells could.

    `win` is the worth of a complete line. It is 2**k, so that every worth is a whole number.
    """

    def __init__(self, cell_count: int, k: int) -> None:
        self.win = 1 << k
        self._cell_count = cell_count
        self._lanes = Struct(f"<{cell_count + 1}H")

    def __missing__(self, line: Cells) -> int:
        worth = self.win >> line.bit_count()
        lanes = (*indexes(line), self._cell_count)
        packed = self[line] = sum(worth << (_LANE_BITS * lane) for lane in lanes)
        return packed

    def packed(self, lines: Lines) -> int:
        """Return the worth of `lines` as one long int, which can be added to and multiplied."""
        return sum(map(self.__getitem__, lines))

    def unpack(self, packed: int) -> tuple[int, ...]:
        """Return the lanes of a packed worth: one for each cell, and then the total."""
        return self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))


def misere_costs(potential: Potential, own: Lines, opposing: Lines) -> tuple[int, ...]:
    """Estimate the harm in taking each cell in misère, by cell index.

    A mark builds the mover's `own` lines and blocks the `opposing` ones, and both do harm. A cell
    that the opponent dare not take costs extra, since the mover could have kept it for later.
    """
    threats = in_reach(opposing, 1)
    packed = potential.packed
    return potential.unpack(3 * packed(own) + 2 * packed(opposing) + 3 * packed(threats))


def move_potentials(board: Board) -> dict[int, int]:
    """Return a score for each legal move, by cell index. A greater score looks better."""
    potential = Potential(len(board.cells), board.rules.k)
    sides = board.to_move, board.to_move.opponent
    moves = legal_moves(board)
    if board.rules.misere:
        costs = misere_costs(potential, *(open_lines(board, side) for side in sides))
        return {move: -costs[move] for move in moves}
    building, blocking = (potential.packed(unblocked_lines(board, side)) for side in sides)
    worth = potential.unpack(5 * building + 4 * blocking)
    return {move: worth[move] for move in moves}


def likeliest_first(board: Board) -> list[int]:
    """Return the cell index of each legal move, starting with the one that looks best."""
    scores = move_potentials(board)
    return sorted(scores, key=scores.__getitem__, reverse=True)


def sort_by_potential(board: Board, moves: Iterable[Position]) -> list[Position]:
    """Return the legal `moves` in order, starting with the one that looks best."""
    scores = move_potentials(board)
    return sorted(moves, key=lambda move: scores[move.to_index(board.size)], reverse=True)
