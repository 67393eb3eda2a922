"""Minimax as the textbooks give it, in three steps. Each finds the same value with less work.

Values are for X, who maximises: +1 X wins, 0 draw, -1 O wins.
"""

from collections.abc import Iterator
from functools import lru_cache

from tictactoe.engine import Board, Outcome, Player, available_moves, check_winner

VALUES = {Outcome.X_WINS: 1, Outcome.DRAW: 0, Outcome.O_WINS: -1}
# One step outside the values, so that nothing is cut before a real value has been found.
BELOW_ALL, ABOVE_ALL = -2, 2


def minimax(board: Board) -> int:
    """Look at everything.

    >>> minimax(Board.parse("XO.|.X.|..O"))
    1
    """
    if (outcome := check_winner(board)) is not Outcome.IN_PROGRESS:
        return VALUES[outcome]
    values = [minimax(child) for child in children(board)]
    return max(values) if board.to_move is Player.X else min(values)


def alpha_beta(board: Board, alpha: int = BELOW_ALL, beta: int = ABOVE_ALL) -> int:
    """Stop looking once the opponent would never allow this position.

    X is already sure of `alpha` elsewhere, and O of `beta`. A result between them is the value.
    One on or past either is only a bound, which is enough to rule the position out.
    """
    if (outcome := check_winner(board)) is not Outcome.IN_PROGRESS:
        return VALUES[outcome]
    best = BELOW_ALL if board.to_move is Player.X else ABOVE_ALL
    for child in children(board):
        value = alpha_beta(child, alpha, beta)
        if board.to_move is Player.X:
            best, alpha = max(best, value), max(alpha, value)
        else:
            best, beta = min(best, value), min(beta, value)
        if alpha >= beta:
            break
    return best


@lru_cache(maxsize=100_000)
def cached_alpha_beta(board: Board, alpha: int = BELOW_ALL, beta: int = ABOVE_ALL) -> int:
    """The same, but a board that another order of moves has reached is not searched again.

    The window is part of the key: a bound holds for the window that it was found in, and a cache
    keyed by the board alone would pass it off as the value.
    """
    if (outcome := check_winner(board)) is not Outcome.IN_PROGRESS:
        return VALUES[outcome]
    best = BELOW_ALL if board.to_move is Player.X else ABOVE_ALL
    for child in children(board):
        value = cached_alpha_beta(child, alpha, beta)
        if board.to_move is Player.X:
            best, alpha = max(best, value), max(alpha, value)
        else:
            best, beta = min(best, value), min(beta, value)
        if alpha >= beta:
            break
    return best


def children(board: Board) -> Iterator[Board]:
    """The board after each legal move."""
    return (board.place(move, board.to_move) for move in available_moves(board))
