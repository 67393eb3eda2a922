"""Judging a board by its marks: whether it is won or drawn, and how a game could reach it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tictactoe.engine.board import Board
from tictactoe.engine.geometry import all_positions, completed_lines, line_slices
from tictactoe.engine.player import SIDES, Cell, Player
from tictactoe.engine.position import Position
from tictactoe.errors import NotationError


class Outcome(StrEnum):
    """Whether a game is still on and, if not, how it ended."""

    IN_PROGRESS = "in_progress"
    X_WINS = "x_wins"
    O_WINS = "o_wins"
    DRAW = "draw"
    ABANDONED = "abandoned"

    @property
    def winner(self) -> Player:
        """The side that won, or `Player.NONE` if neither did."""
        return _WINNERS.get(self, Player.NONE)

    @staticmethod
    def win_for(player: Player) -> Outcome:
        """Return the outcome in which `player` wins."""
        return Outcome.X_WINS if player is Player.X else Outcome.O_WINS


_WINNERS = {Outcome.X_WINS: Player.X, Outcome.O_WINS: Player.O}


@dataclass(frozen=True)
class WinCondition:
    """A completed line. Its `player` has won or, under misère rules, has lost."""

    positions: tuple[Position, ...]
    player: Player


def winning_lines(board: Board) -> tuple[WinCondition, ...]:
    """Return every completed line on the board. One move can complete several."""
    size = board.size
    runs = completed_lines(board.text, size, board.rules.k)
    return tuple([WinCondition(all_positions(size)[run], board.cells[run.start]) for run in runs])


def check_winner(board: Board) -> Outcome:
    """Return who has won on this board, or that it is drawn or still in progress."""
    if lines := winning_lines(board):
        owner = lines[0].player
        return Outcome.win_for(owner.opponent if board.rules.misere else owner)
    if not board.empty_count or (board.rules.early_draw and not _line_is_possible(board)):
        return Outcome.DRAW
    return Outcome.IN_PROGRESS


def _line_is_possible(board: Board) -> bool:
    """Tell whether either side could still fill some line with the moves that it has left."""
    mover, empty, text = board.to_move, board.empty_count, board.text
    moves_left = {mover: (empty + 1) // 2, mover.opponent: empty // 2}
    runs = (text[run] for run in line_slices(board.size, board.rules.k))
    return any(
        side.opponent not in run and run.count(Cell.NONE) <= moves
        for run in runs
        for side, moves in moves_left.items()
    )


def move_order(board: Board) -> list[Position]:
    """Return the marked cells in an order that a game could play them.

    Raise `NotationError`, with the reason, if no game can reach this board.
    """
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
        # The move that completed the lines has to come last.
        marks[last_mover].sort(key=on_every_line.__contains__)
    turns = (first, second)
    return [marks[turns[ply % 2]][ply // 2] for ply in range(board.filled_count)]
