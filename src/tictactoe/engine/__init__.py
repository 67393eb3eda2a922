"""The rules: frozen values and pure functions, with no clock, randomness or I/O.

The game itself is in `player`, `board`, `outcome` and `game`. Text is read by `notation` (cells and
move lists) and `board_text` (boards), which build on `claims` and `layouts`. `patterns` finds the
threats and forks on a board, and `pattern_names` puts them into words.
"""

from tictactoe.engine.board import Board, available_moves
from tictactoe.engine.game import (
    GameState,
    Move,
    abandon,
    make_move,
    new_game,
    reachable_states,
    replay,
    undo,
)
from tictactoe.engine.notation import parse_moves
from tictactoe.engine.outcome import Outcome, WinCondition, check_winner, winning_lines
from tictactoe.engine.player import Cell, Player
from tictactoe.engine.position import Position
from tictactoe.engine.rules import Rules
from tictactoe.errors import (
    CellOccupiedError,
    GameError,
    GameOverError,
    InvalidBoardSizeError,
    InvalidMoveError,
    NotationError,
    OutOfBoundsError,
    WrongTurnError,
)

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
