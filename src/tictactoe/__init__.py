"""Tic-tac-toe on an immutable engine.

>>> state = make_move(new_game(), Position(1, 1))
>>> format(state.board, "compact")
'...|.X.|...'
>>> undo(state) == new_game()
True
"""

from tictactoe.engine import (
    Board,
    Cell,
    CellOccupiedError,
    GameError,
    GameOverError,
    GameState,
    InvalidBoardSizeError,
    InvalidMoveError,
    Move,
    NotationError,
    Outcome,
    OutOfBoundsError,
    Player,
    Position,
    Rules,
    WinCondition,
    WrongTurnError,
    abandon,
    available_moves,
    check_winner,
    make_move,
    new_game,
    parse_moves,
    reachable_states,
    replay,
    undo,
    winning_lines,
)

__version__ = "1.3.0"

__all__ = [
    "Board",
    "Cell",
    "CellOccupiedError",
    "GameError",
    "GameOverError",
    "GameState",
    "InvalidBoardSizeError",
    "InvalidMoveError",
    "Move",
    "NotationError",
    "OutOfBoundsError",
    "Outcome",
    "Player",
    "Position",
    "Rules",
    "WinCondition",
    "WrongTurnError",
    "abandon",
    "available_moves",
    "check_winner",
    "make_move",
    "new_game",
    "parse_moves",
    "reachable_states",
    "replay",
    "undo",
    "winning_lines",
]
