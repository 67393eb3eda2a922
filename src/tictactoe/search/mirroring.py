"""A proof that needs no search: in misère, a side that mirrors the opponent cannot lose."""

from tictactoe.engine import Board, Cell


def mirroring_move(board: Board) -> int | None:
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
