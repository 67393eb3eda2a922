"""Brief questions about attacks by threats, which the coach asks of many positions."""

from tictactoe.engine import Board, Position
from tictactoe.engine.tactics import completing_cells
from tictactoe.search.labels import UNKNOWN, Label, Result
from tictactoe.search.lines import legal_moves
from tictactoe.search.potential import likeliest_first
from tictactoe.search.selective.search import Root, Search

_NODES_FOR_A_WIN, _NODES_FOR_A_DEFENCE = 2_000, 10_000


def win_by_threats(board: Board, plies: int) -> Label:
    """Return the label of the shortest win within `plies` that a brief search finds, or `UNKNOWN`.

    Every move of the win forces an answer.
    """
    root = Root(board, Search(board.rules))
    move = root.find_win(legal_moves(board), _NODES_FOR_A_WIN, plies)
    return UNKNOWN if move is None else root.label(move)


def has_defence(board: Board, plies: int) -> bool:
    """Tell whether the side to move can stop every attack by threats that wins within `plies`.

    Making a threat only puts an attack off, so it counts only if there is still a defence once
    the opponent has blocked.
    """
    search = Search(board.rules)
    with search.meter.allowing(_NODES_FOR_A_DEFENCE):
        return _has_defence(board, plies, search)
    return False


def _has_defence(board: Board, plies: int, search: Search) -> bool:
    us, root = board.to_move, Root(board, search)
    for move in likeliest_first(board):
        if root.label_within(move, plies).result is Result.LOSS:
            continue
        after = board.place(Position.from_index(move, board.size), us)
        threats = completing_cells(after, us)
        if len(threats) != 1 or _has_defence(after.place(threats[0], us.opponent), plies, search):
            return True
    return False
