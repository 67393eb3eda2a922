"""A guess at how good each move is, for choosing among moves that no proof tells apart."""

from collections.abc import Iterable

from tictactoe.engine import Board, Cell, Position
from tictactoe.search.lines import cells_holding, indexes, open_lines, unblocked_lines
from tictactoe.search.misere import cell_costs
from tictactoe.search.potential import Potential


def estimate_moves(board: Board) -> dict[int, int]:
    """A score for each empty cell's index, from the lines through it; greater is better."""
    potential = Potential(len(board.cells), board.rules.k)
    sides = board.to_move, board.to_move.opponent
    moves = indexes(cells_holding(board, Cell.NONE))
    if board.rules.misere:
        costs = cell_costs(potential, *(open_lines(board, side) for side in sides))
        return {move: -costs[move] for move in moves}
    building, blocking = (potential.packed(unblocked_lines(board, side)) for side in sides)
    worth = potential.unpack(5 * building + 4 * blocking)
    return {move: worth[move] for move in moves}


def likeliest_first(board: Board) -> list[int]:
    """The empty cells' indexes, by `estimate_moves`."""
    scores = estimate_moves(board)
    return sorted(scores, key=scores.__getitem__, reverse=True)


def by_promise(board: Board, moves: Iterable[Position]) -> list[Position]:
    """Some of the empty cells, in the same order."""
    scores = estimate_moves(board)
    return sorted(moves, key=lambda move: scores[move.to_index(board.size)], reverse=True)
