"""Working back from a board to moves that lead to it."""

from tictactoe.engine.board import Board
from tictactoe.engine.errors import NotationError
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.outcome import winning_lines
from tictactoe.engine.player import SIDES
from tictactoe.engine.position import Position


def move_order(board: Board) -> list[Position]:
    """The marked cells in an order that a game could take, or a `NotationError` if none can."""
    first, second = board.rules.first, board.rules.first.opponent
    marks = {side: [at for at in all_positions(board.size) if board[at] is side] for side in SIDES}
    if len(marks[first]) - len(marks[second]) not in (0, 1):
        raise NotationError(
            f"That board is impossible: X has {len(marks[SIDES[0]])} marks and O has "
            f"{len(marks[SIDES[1]])}, but {first} starts and the sides take turns."
        )
    if lines := winning_lines(board):
        last_mover = board.to_move.opponent
        if len({line.player for line in lines}) > 1:
            raise NotationError("That board is impossible: both sides have a line.")
        if lines[0].player is not last_mover:
            raise NotationError(
                f"That board is impossible: {last_mover} moved after {lines[0].player}'s line."
            )
        on_every_line = set.intersection(*(set(line.positions) for line in lines))
        if not on_every_line:
            raise NotationError("That board is impossible: no one move completes all its lines.")
        marks[last_mover].sort(key=on_every_line.__contains__)
    turns = (first, second)
    return [marks[turns[ply % 2]][ply // 2] for ply in range(board.filled_count)]
