"""A guess at how good each move is, for choosing among moves that no proof tells apart."""

from tictactoe.engine import Board, Cell
from tictactoe.engine.geometry import all_lines

# Each mark in a line multiplies its worth by this.
_GROWTH = 4


def estimate_moves(board: Board) -> dict[int, int]:
    """A score for each empty cell's index; greater is better."""
    mover, text = board.to_move, board.text
    building, blocking = (-4, -1) if board.rules.misere else (5, 4)
    scores = {index: 0 for index, cell in enumerate(board.cells) if cell is Cell.NONE}
    for line in all_lines(board.size, board.rules.k):
        run = text[line.start : line.stop : line.step]
        own, opposing = run.count(mover), run.count(mover.opponent)
        worth = (0 if opposing else building * _GROWTH**own) + (
            0 if own else blocking * _GROWTH**opposing
        )
        for index in line:
            if index in scores:
                scores[index] += worth
    if (mirroring := _mirroring_move(board)) is not None:
        scores[mirroring] = max(scores.values()) + 1
    return scores


def _mirroring_move(board: Board) -> int | None:
    """In misère, the move after which each mark faces an opposing one across the centre.

    A side that keeps this up cannot lose: the opponent completes any line's image first. On an
    odd board it must hold the centre, and every line through that must reach both sides of it.
    """
    size, cells, mover = board.size, list(board.cells), board.to_move
    if not board.rules.misere:
        return None
    if size % 2:
        centre = len(cells) // 2
        if board.rules.k <= (size + 1) // 2:
            return None
        if not board.filled_count:
            return centre
        if cells[centre] is not mover:
            return None
        cells[centre] = Cell.NONE
    unmatched = [
        index for index, cell in enumerate(cells) if cells[-1 - index] is not cell.opponent
    ]
    empty = [index for index in unmatched if cells[index] is Cell.NONE]
    return empty[0] if len(unmatched) == 2 and empty else None
