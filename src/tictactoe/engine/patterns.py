"""The patterns that players know by name, such as threats and forks, found with no search.

With k=5:

    O X X X X .       A threat: one more mark completes the line.
    . X X X X .       An open four: a mark at either end completes the line, so it is a fork.
    . X X . X .       An open three: one more mark makes an open four.

The last two are open runs, which have an empty cell at each end. With k=4 the open runs are an
open three and an open two.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.engine.board import Board
from tictactoe.engine.geometry import all_lines, all_positions, lines_through
from tictactoe.engine.player import Cell, Player
from tictactoe.engine.position import Position


@dataclass(frozen=True)
class Run:
    """One side's marks along a line: a complete line, a threat or an open run.

    Attributes:
        lacks: How many more marks would complete the line.
        is_open: Whether the run has an empty cell at each end, and room to grow into a fork.
        ends: The cells on which one more mark would complete the line.
    """

    marks: tuple[Position, ...]
    lacks: int
    is_open: bool = False
    ends: tuple[Position, ...] = ()


class Shape(Enum):
    """The kind of pattern that a move makes. The strongest kind comes first."""

    LINE = auto()  # A complete line.
    FORK = auto()  # Two threats at once.
    DOUBLE_THREAT = auto()  # An open run together with a threat, or with another open run.
    THREAT = auto()  # A line that lacks one mark.
    OPEN_RUN = auto()  # An open run that one more mark would turn into a fork.
    FORK_THREAT = auto()  # Any other move that makes a fork possible next turn.
    QUIET = auto()  # None of the above.


@dataclass(frozen=True)
class Tactic:
    """What one move does on the board.

    Attributes:
        shape: The strongest pattern that the move makes.
        made: The player's runs that include the new mark, strongest first.
        blocked: The opponent's runs that the move stops.
        leaves: The cells on which the opponent can complete a line after the move.
    """

    player: Player
    move: Position
    shape: Shape
    made: tuple[Run, ...] = ()
    blocked: tuple[Run, ...] = ()
    leaves: tuple[Position, ...] = ()

    @property
    def threats(self) -> tuple[Position, ...]:
        """Return the cells on which the player threatens to complete a line after this move."""
        return _ends(self.made)


@dataclass(frozen=True)
class Groundwork:
    """What a quiet move does for later. A *start* is an open run that lacks three marks.

    Attributes:
        marks: How many marks a start has. With k=5 it is an open two.
        made: In how many directions the move makes a start.
        blocked: In how many directions it blocks a start of the opponent's.
        is_crossing: Whether lines that the opponent has begun cross on its cell.
        open_lines: How many lines through its cell were open to at least one side.
    """

    player: Player
    marks: int
    made: int
    blocked: int
    is_crossing: bool
    open_lines: int


def tactic_of(board: Board, move: Position, player: Player | None = None) -> Tactic:
    """Return what a `move` by `player` does. By default the player is the side to move.

    In misère the shape is only ever `LINE` or `QUIET`.
    """
    us = player or board.to_move
    them = us.opponent
    after = board.place(move, us)
    turns_left = after.empty_count // 2
    made = tuple(run for run in runs_of(after, us) if move in run.marks and run.lacks <= turns_left)
    if made and not made[0].lacks:
        return Tactic(us, move, Shape.LINE, made[:1])
    if board.rules.misere:
        return Tactic(us, move, Shape.QUIET)
    standing = runs_of(after, them)
    blocked = tuple(run for run in runs_of(board, them) if run not in standing)
    return Tactic(us, move, _shape(board, after, us, made), made, blocked, _ends(standing))


def groundwork_of(board: Board, move: Position) -> Groundwork:
    """Return what a `move` by the side to move does for later, in normal play."""
    us, them, k, text = board.to_move, board.to_move.opponent, board.rules.k, board.text
    cell, marks = move.to_index(board.size), k - 3

    def along(length: int) -> list[tuple[range, str]]:
        lines = lines_through(board.size, length)[cell]
        return [(line, text[line.start : line.stop : line.step]) for line in lines]

    def starts(player: Player, count: int) -> set[int]:
        return {
            line.step
            for line, cells in along(k + 1)
            if cell in line[1:-1] and cells[0] == cells[-1] == Cell.NONE
            if marks >= 2 and player.opponent not in cells and cells.count(player) == count
        }

    begun = {
        line.step
        for line, cells in along(k)
        if us not in cells and cells.count(them) >= max(marks, 1)
    }
    made, blocked = starts(us, marks - 1) - starts(us, marks), starts(them, marks)
    open_lines = sum(us not in cells or them not in cells for _, cells in along(k))
    return Groundwork(us, marks, len(made), len(blocked), len(begun) > 1, open_lines)


def tactics_of(board: Board, line: Iterable[Position]) -> tuple[Tactic, ...]:
    """Return what each move in `line` does, when the moves are played in order from `board`."""
    tactics = []
    for move in line:
        tactics.append(tactic_of(board, move))
        board = board.place(move, board.to_move)
    return tuple(tactics)


def coming_attacks(board: Board) -> list[Tactic]:
    """Return each fork or double threat that the opponent could make next turn, forks first."""
    them = board.to_move.opponent
    tactics = [tactic_of(board, cell, them) for cell in board.empty_positions]
    # A fork needs one more turn to win, and a double threat two, with the replies in between.
    cells_needed = {Shape.FORK: 4, Shape.DOUBLE_THREAT: 6}
    return [
        tactic
        for shape, cells in cells_needed.items()
        for tactic in tactics
        if tactic.shape is shape and not tactic.leaves and board.empty_count >= cells
    ]


def defences(board: Board, attacks: Sequence[Tactic]) -> list[Position]:
    """Return the moves that stop all of the strongest kind of the `attacks`, which come first.

    A move must spoil the pattern itself. To make a threat elsewhere only puts the attack off.
    """
    shape, us = attacks[0].shape, board.to_move
    cells = {attack.move for attack in attacks if attack.shape is shape}

    def is_defence(move: Position) -> bool:
        after = board.place(move, us)
        return all(tactic_of(after, at, us.opponent).shape is not shape for at in cells - {move})

    return list(filter(is_defence, board.empty_positions))


def runs_of(board: Board, player: Player) -> list[Run]:
    """Return `player`'s complete lines, threats and open runs, strongest first.

    A run is left out if all of its marks belong to a stronger run.
    """
    k, text, at = board.rules.k, board.text, all_positions(board.size)
    runs = []
    for line in all_lines(board.size, k):
        cells = text[line.start : line.stop : line.step]
        if player.opponent not in cells and (lacks := cells.count(Cell.NONE)) <= 1:
            marks = tuple(at[index] for index in line if text[index] == player)
            ends = tuple(at[index] for index in line if text[index] != player)
            runs.append(Run(marks, lacks, ends=ends))
    # An open run lies in a stretch of k + 1 cells whose first and last cells are empty.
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


def _shape(before: Board, after: Board, player: Player, made: tuple[Run, ...]) -> Shape:
    """Return the shape of a move that completes no line, given the runs that it `made`."""
    threats, open_runs = len(_ends(made)), [run for run in made if run.lacks == 2]
    if threats > 1:
        return Shape.FORK
    # The runs must differ in direction, or one mark between them could stop both.
    if open_runs and len({_direction(run) for run in made}) > 1:
        return Shape.DOUBLE_THREAT
    if made:
        return Shape.THREAT if threats else Shape.OPEN_RUN
    prepares = _forking_cells(after, player) - _forking_cells(before, player)
    has_two_turns = after.empty_count >= 4
    return Shape.FORK_THREAT if prepares and has_two_turns else Shape.QUIET


def _forking_cells(board: Board, player: Player) -> set[int]:
    """Return the index of each cell on which a mark by `player` would make two threats."""
    text, partners = board.text, defaultdict(set)
    for line in all_lines(board.size, board.rules.k):
        cells = text[line.start : line.stop : line.step]
        if player.opponent not in cells and cells.count(Cell.NONE) == 2:
            one, other = (index for index in line if text[index] == Cell.NONE)
            partners[one].add(other)
            partners[other].add(one)
    return {index for index, threats in partners.items() if len(threats) > 1}


def _ends(runs: Iterable[Run]) -> tuple[Position, ...]:
    """Return the cells that would complete any of the `runs`, in sorted order."""
    return tuple(sorted({end for run in runs for end in run.ends}))


def _direction(run: Run) -> tuple[bool, bool, bool]:
    """Return a value that is equal for two runs only if they point in the same direction."""
    first, last = run.marks[0], run.marks[-1]
    return first.row == last.row, first.col == last.col, first.col < last.col
