"""The shapes that players know by name, read straight off the board.

With k=5:

    O X X X X .       A threat: one cell completes it.
    . X X X X .       An open four: either end completes it, so it is a fork.
    . X X . X .       An open three: one more mark makes an open four.

With k=4 the open runs are an open three and an open two.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.engine import Board, Cell, Player, Position
from tictactoe.engine.geometry import all_lines, all_positions


@dataclass(frozen=True)
class Run:
    """One side's `marks` along a line that `lacks` more. `ends` are the cells that complete it."""

    marks: tuple[Position, ...]
    lacks: int
    is_open: bool = False
    ends: tuple[Position, ...] = ()


class Shape(Enum):
    """What a move makes, strongest first."""

    LINE = auto()
    FORK = auto()
    DOUBLE_THREAT = auto()  # An open run together with a threat, or with another open run.
    THREAT = auto()
    OPEN_RUN = auto()
    FORK_THREAT = auto()
    QUIET = auto()


@dataclass(frozen=True)
class Tactic:
    """A move, with the runs that it `made` and those of the opponent's that it `blocked`.

    `leaves` are the cells at which the opponent can then complete a line.
    """

    player: Player
    move: Position
    shape: Shape
    made: tuple[Run, ...] = ()
    blocked: tuple[Run, ...] = ()
    leaves: tuple[Position, ...] = ()

    @property
    def threats(self) -> tuple[Position, ...]:
        """The cells at which it threatens to complete a line."""
        return _ends(self.made)


def tactic_of(board: Board, move: Position) -> Tactic:
    """What a legal move does. In misère nothing is a threat, so only a line has a shape."""
    us, them = board.to_move, board.to_move.opponent
    after = board.place(move, us)
    turns_left = after.empty_count // 2
    made = tuple(run for run in runs_of(after, us) if move in run.marks and run.lacks <= turns_left)
    if made and not made[0].lacks:
        return Tactic(us, move, Shape.LINE, made[:1])
    if board.rules.misere:
        return Tactic(us, move, Shape.QUIET)
    standing = runs_of(after, them)
    blocked = tuple(run for run in runs_of(board, them) if run not in standing)
    return Tactic(us, move, _shape(board, after, made), made, blocked, _ends(standing))


def tactics_of(board: Board, line: Iterable[Position]) -> tuple[Tactic, ...]:
    """What each move of a line does."""
    tactics = []
    for move in line:
        tactics.append(tactic_of(board, move))
        board = board.place(move, board.to_move)
    return tuple(tactics)


def runs_of(board: Board, player: Player) -> list[Run]:
    """A side's lines, threats and open runs, strongest first. None is part of another."""
    k, text, at = board.rules.k, board.text, all_positions(board.size)
    runs = []
    for line in all_lines(board.size, k):
        cells = text[line.start : line.stop : line.step]
        if player.opponent not in cells and (lacks := cells.count(Cell.NONE)) <= 1:
            marks = tuple(at[index] for index in line if text[index] == player)
            ends = tuple(at[index] for index in line if text[index] != player)
            runs.append(Run(marks, lacks, ends=ends))
    # An open run lies in a stretch one cell longer than a line, with both ends of that empty.
    for line in all_lines(board.size, k + 1):
        cells = text[line.start : line.stop : line.step]
        is_open = cells[0] == cells[-1] == Cell.NONE and player.opponent not in cells
        if is_open and (count := cells.count(player)) >= max(k - 2, 2):
            marks = tuple(at[index] for index in line if text[index] == player)
            ends = (at[line[0]], at[line[-1]]) if count == k - 1 else ()
            runs.append(Run(marks, k - count, True, ends))
    strongest: list[Run] = []
    for run in sorted(runs, key=lambda run: (run.lacks, not run.is_open)):
        if not any(set(run.marks) <= set(other.marks) for other in strongest):
            strongest.append(run)
    return strongest


def _shape(before: Board, after: Board, made: tuple[Run, ...]) -> Shape:
    threats, open_runs = len(_ends(made)), [run for run in made if run.lacks == 2]
    if threats > 1:
        return Shape.FORK
    # Two open runs along one line can be stopped by one mark between them.
    if open_runs and len({_direction(run) for run in made}) > 1:
        return Shape.DOUBLE_THREAT
    if made:
        return Shape.THREAT if threats else Shape.OPEN_RUN
    player = before.to_move
    prepares = _forking_cells(after, player) - _forking_cells(before, player)
    has_two_turns = after.empty_count >= 4
    return Shape.FORK_THREAT if prepares and has_two_turns else Shape.QUIET


def _forking_cells(board: Board, player: Player) -> set[int]:
    text, partners = board.text, defaultdict(set)
    for line in all_lines(board.size, board.rules.k):
        cells = text[line.start : line.stop : line.step]
        if player.opponent not in cells and cells.count(Cell.NONE) == 2:
            one, other = (index for index in line if text[index] == Cell.NONE)
            partners[one].add(other)
            partners[other].add(one)
    return {index for index, threats in partners.items() if len(threats) > 1}


def _ends(runs: Iterable[Run]) -> tuple[Position, ...]:
    return tuple(sorted({end for run in runs for end in run.ends}))


def _direction(run: Run) -> tuple[bool, bool, bool]:
    first, last = run.marks[0], run.marks[-1]
    return first.row == last.row, first.col == last.col, first.col < last.col
