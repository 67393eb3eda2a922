"""Rules of thumb that say why one move is better than another.

A rule is given only after it has been checked against the board.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.engine import Board, Player, Position
from tictactoe.engine.geometry import lines_through
from tictactoe.engine.patterns import groundwork_of, tactic_of
from tictactoe.engine.tactics import completing_cells, safe_cells
from tictactoe.search.exact.misere import mirroring_move


class Idea(Enum):
    """A rule of thumb, named for what the better move does."""

    BLOCKS_AN_OPEN_RUN = auto()
    GAINS_TIME = auto()
    MORE_OPEN_LINES = auto()
    TAKES_THE_KEY_CELL = auto()
    # The ideas below are for misère.
    MIRRORS = auto()
    KEEPS_MORE_SAFE_CELLS = auto()
    SAVES_A_SPARE_CELL = auto()
    BUILDS_FEWER_LINES = auto()
    BLOCKS_FEWER_LINES = auto()


@dataclass(frozen=True)
class Principle:
    """A rule of thumb that favours a better move over the move that was played.

    If the rule counts lines, cells or marks, `better` and `played` are the two moves' counts.
    """

    idea: Idea
    better: int = 0
    played: int = 0


def find_principle(
    board: Board, played: Position, better: Position, key_cells: Collection[Position]
) -> Principle | None:
    """Return the simplest rule that favours `better` over `played`, or None if no rule does.

    `key_cells` are the cells that the opponent takes in order to win after the move `played`.
    """
    if board.rules.misere:
        return _misere_principle(board, played, better)
    good, bad = tactic_of(board, better), tactic_of(board, played)
    for run in good.blocked:
        if run.is_open and run not in bad.blocked:
            return Principle(Idea.BLOCKS_AN_OPEN_RUN, len(run.marks))
    if good.threats and not bad.threats:
        return Principle(Idea.GAINS_TIME)
    more, fewer = (groundwork_of(board, move).open_lines for move in (better, played))
    if more > fewer:
        return Principle(Idea.MORE_OPEN_LINES, more, fewer)
    return Principle(Idea.TAKES_THE_KEY_CELL) if better in key_cells else None


def _misere_principle(board: Board, played: Position, better: Position) -> Principle | None:
    """Return the simplest rule of misère that favours `better` over `played`, or None."""
    us, them = board.to_move, board.to_move.opponent
    if mirroring_move(board) == better.to_index(board.size):
        return Principle(Idea.MIRRORS)
    more, fewer = (len(safe_cells(board.place(cell, us), us)) for cell in (better, played))
    if more > fewer:
        return Principle(Idea.KEEPS_MORE_SAFE_CELLS, more, fewer)
    spare = completing_cells(board, them)
    if played in spare and better not in spare:
        return Principle(Idea.SAVES_A_SPARE_CELL)
    for idea, absent in ((Idea.BUILDS_FEWER_LINES, them), (Idea.BLOCKS_FEWER_LINES, us)):
        fewer, more = (
            sum(absent not in marks for marks in _marks_on_lines(board, cell))
            for cell in (better, played)
        )
        if fewer < more:
            return Principle(idea, fewer, more)
    return None


def _marks_on_lines(board: Board, cell: Position) -> list[set[Player]]:
    """Return, for each line through `cell`, the set of marks that the line holds."""
    lines = lines_through(board.size, board.rules.k)[cell.to_index(board.size)]
    return [{board.cells[index] for index in line} for line in lines]
