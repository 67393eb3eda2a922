"""Why a move is good or bad, as data that can be checked against the board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from tictactoe.engine import Board, Player, Position, winning_lines
from tictactoe.engine.threats import completing_cells
from tictactoe.search import Label, Result, Solution, perfect_line


class Motif(StrEnum):
    """The idea behind a move, or the one that it overlooked."""

    WINS = auto()
    BLOCKS = auto()
    FORKS = auto()
    FORCES_WIN = auto()
    SQUEEZES = auto()
    HOLDS_DRAW = auto()
    DELAYS_LOSS = auto()
    HAS_NO_SAFE_CELL = auto()
    UNPROVEN = auto()

    # The faults, from here to the end.
    MISSED_WIN = auto()
    MISSED_BLOCK = auto()
    MISSED_FORK = auto()
    MISSED_FORCED_WIN = auto()
    ALLOWED_FORK = auto()
    FORCED_A_FORK = auto()
    BLOCK_THEN_FORK = auto()
    ALLOWED_FORCED_WIN = auto()
    COMPLETED_LINE = auto()
    RUNS_OUT_OF_SAFE_CELLS = auto()


FAULTS = frozenset(list(Motif)[list(Motif).index(Motif.MISSED_WIN) :])


@dataclass(frozen=True)
class Reason:
    """The facts behind one sentence about one move.

    `line` is perfect play after the move. `key` is the cell that the motif turns on: the win or
    block that was missed, or where a fork is made. `cells` are that fork's threats, or the
    line that is or would be completed. `value` is what the `best` moves are worth, and
    `rivals` how many other moves were legal.
    """

    motif: Motif
    player: Player
    move: Position
    label: Label
    value: Label
    best: tuple[Position, ...]
    line: tuple[Position, ...]
    misere: bool
    rivals: int
    key: Position | None = None
    cells: tuple[Position, ...] = ()


def find_reason(
    board: Board, move: Position, solution: Solution, prefer: Sequence[Position] = ()
) -> Reason:
    """Explain `move`, given the board's solution. The line follows `prefer` where it can."""
    label = solution.labels[move]
    facts = Reason(
        motif=Motif.UNPROVEN,
        player=board.to_move,
        move=move,
        label=label,
        value=solution.value,
        best=solution.best,
        line=perfect_line(board, move, label, prefer),
        misere=board.rules.misere,
        rivals=board.empty_count - 1,
    )
    if label.rank == solution.labels[solution.best[0]].rank:
        return _misere_merit(board, facts) if facts.misere else _merit(board, facts)
    return _misere_fault(board, facts) if facts.misere else _fault(board, facts)


def _merit(board: Board, facts: Reason) -> Reason:
    move, player, label = facts.move, facts.player, facts.label
    if label == Label(Result.WIN, 1):
        return replace(facts, motif=Motif.WINS, cells=_line_made(board, move, player))
    if label == Label(Result.WIN, 3):
        return _with_fork(facts, Motif.FORKS, board, [move])
    if move in completing_cells(board, player.opponent):
        return replace(facts, motif=Motif.BLOCKS, cells=_line_made(board, move, player.opponent))
    return _by_result(facts, Motif.FORCES_WIN)


def _misere_merit(board: Board, facts: Reason) -> Reason:
    if facts.label == Label(Result.LOSS, 1):
        cells = _line_made(board, facts.move, facts.player)
        return replace(facts, motif=Motif.HAS_NO_SAFE_CELL, cells=cells)
    return _by_result(facts, Motif.SQUEEZES)


def _by_result(facts: Reason, winning: Motif) -> Reason:
    motifs = {Result.WIN: winning, Result.DRAW: Motif.HOLDS_DRAW, Result.LOSS: Motif.DELAYS_LOSS}
    return replace(facts, motif=motifs.get(facts.label.result, Motif.UNPROVEN))


def _fault(board: Board, facts: Reason) -> Reason:
    """The simplest thing that was overlooked."""
    move, player, label, line = facts.move, facts.player, facts.label, facts.line
    better = facts.best[0]
    if facts.value == Label(Result.WIN, 1):
        cells = _line_made(board, better, player)
        return replace(facts, motif=Motif.MISSED_WIN, key=better, cells=cells)
    if label == Label(Result.LOSS, 2):
        cells = _line_made(board, line[0], player.opponent)
        return replace(facts, motif=Motif.MISSED_BLOCK, key=line[0], cells=cells)
    if facts.value == Label(Result.WIN, 3):
        return _with_fork(facts, Motif.MISSED_FORK, board, [better])
    if label.result is not Result.LOSS:
        return _missed_or_plain(facts)
    if label.plies == 4:
        provoked = line[0] in completing_cells(_after(board, [move]), player)
        motif = Motif.FORCED_A_FORK if provoked else Motif.ALLOWED_FORK
        return _with_fork(facts, motif, board, [move, line[0]])
    if label.plies == 6 and completing_cells(_after(board, [move, line[0]]), player.opponent):
        return _with_fork(facts, Motif.BLOCK_THEN_FORK, board, [move, *line[:3]])
    return replace(facts, motif=Motif.ALLOWED_FORCED_WIN, key=line[0])


def _misere_fault(board: Board, facts: Reason) -> Reason:
    if facts.label == Label(Result.LOSS, 1):
        cells = _line_made(board, facts.move, facts.player)
        return replace(facts, motif=Motif.COMPLETED_LINE, cells=cells)
    if facts.label.result is Result.LOSS:
        return replace(facts, motif=Motif.RUNS_OUT_OF_SAFE_CELLS, key=facts.line[0])
    return _missed_or_plain(facts)


def _missed_or_plain(facts: Reason) -> Reason:
    """For a move that is not the best, yet is not known to lose."""
    if facts.value.result is Result.WIN:
        return replace(facts, motif=Motif.MISSED_FORCED_WIN, key=facts.best[0])
    return facts


def _with_fork(facts: Reason, motif: Motif, board: Board, moves: list[Position]) -> Reason:
    """The last of `moves` makes a fork."""
    forked = _after(board, moves)
    threats = tuple(completing_cells(forked, forked.to_move.opponent))
    return replace(facts, motif=motif, key=moves[-1], cells=threats)


def _after(board: Board, moves: list[Position]) -> Board:
    for move in moves:
        board = board.place(move, board.to_move)
    return board


def _line_made(board: Board, move: Position, player: Player) -> tuple[Position, ...]:
    return winning_lines(board.place(move, player))[0].positions
