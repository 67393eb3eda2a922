"""Whether a board is won, drawn or still open."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tictactoe.engine.board import Board
from tictactoe.engine.geometry import all_positions, line_slices
from tictactoe.engine.player import Cell, Player
from tictactoe.engine.position import Position


class Outcome(StrEnum):
    """How a game stands."""

    IN_PROGRESS = "in_progress"
    X_WINS = "x_wins"
    O_WINS = "o_wins"
    DRAW = "draw"
    ABANDONED = "abandoned"

    @property
    def winner(self) -> Player:
        """The side that won, or `Player.NONE`."""
        return _WINNERS.get(self, Player.NONE)

    @staticmethod
    def win_for(player: Player) -> Outcome:
        """The outcome in which `player` wins."""
        return Outcome.X_WINS if player is Player.X else Outcome.O_WINS


_WINNERS = {Outcome.X_WINS: Player.X, Outcome.O_WINS: Player.O}


@dataclass(frozen=True)
class WinCondition:
    """A completed line and whose marks fill it. In misère that player has lost."""

    positions: tuple[Position, ...]
    player: Player


def winning_lines(board: Board) -> tuple[WinCondition, ...]:
    """Every completed line: one move can complete several."""
    size, k, text = board.size, board.rules.k, board.text
    complete = ("X" * k, "O" * k)
    runs = [run for run in line_slices(size, k) if text[run] in complete]
    return tuple([WinCondition(all_positions(size)[run], board.cells[run.start]) for run in runs])


def check_winner(board: Board) -> Outcome:
    """The outcome that the marks on the board amount to."""
    if lines := winning_lines(board):
        owner = lines[0].player
        return Outcome.win_for(owner.opponent if board.rules.misere else owner)
    if not board.empty_count or (board.rules.early_draw and not _line_is_possible(board)):
        return Outcome.DRAW
    return Outcome.IN_PROGRESS


def _line_is_possible(board: Board) -> bool:
    """Can either side still fill some line with the moves it has left?"""
    mover, empty, text = board.to_move, board.empty_count, board.text
    moves_left = {mover: (empty + 1) // 2, mover.opponent: empty // 2}
    runs = (text[run] for run in line_slices(board.size, board.rules.k))
    return any(
        side.opponent not in run and run.count(Cell.NONE) <= moves
        for run in runs
        for side, moves in moves_left.items()
    )
