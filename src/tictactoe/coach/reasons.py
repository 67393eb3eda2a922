"""Why a move is good or bad, as data that can be checked against the board."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from tictactoe.engine import Board, Player, Position, winning_lines
from tictactoe.engine.threats import completing_cells
from tictactoe.search import Label, Result, Solution


class Motif(StrEnum):
    """The idea behind a move, or the one that it overlooked."""

    WINS = auto()
    BLOCKS = auto()
    FORKS = auto()
    FORCES_WIN = auto()
    SQUEEZES = auto()
    HOLDS_DRAW = auto()
    CANNOT_LOSE = auto()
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

    `line` is best play after the move. `key` is the cell that the motif turns on: the win or
    block that was missed, or where a fork is made. `cells` are that fork's threats, or the
    line that is or would be completed. `value` is what the `best` moves are worth. With
    `only_one_holds`, there were other moves, and each is proven to give that result away.
    """

    motif: Motif
    player: Player
    move: Position
    label: Label
    value: Label
    best: tuple[Position, ...]
    line: tuple[Position, ...]
    misere: bool
    only_one_holds: bool
    key: Position | None = None
    cells: tuple[Position, ...] = ()


def find_reason(
    board: Board, move: Position, solution: Solution, line: tuple[Position, ...]
) -> Reason:
    """Explain `move`, given the board's solution and the `line` of best play after the move."""
    label = solution.labels[move]
    giving_away = [each for each in solution.labels if solution.keeps_result(each) is False]
    facts = Reason(
        motif=Motif.UNPROVEN,
        player=board.to_move,
        move=move,
        label=label,
        value=solution.value,
        best=solution.best,
        line=line,
        misere=board.rules.misere,
        only_one_holds=0 < len(giving_away) == board.empty_count - 1,
    )
    if not _falls_short(move, solution):
        return _misere_merit(board, facts) if facts.misere else _merit(board, facts)
    return _misere_fault(board, facts) if facts.misere else _fault(board, facts)


def _falls_short(move: Position, solution: Solution) -> bool:
    """Is the move proven worse than another, or known to lose where another is not?"""
    label, value = solution.labels[move], solution.value
    loses_alone = label.result is Result.LOSS and value.result is not Result.LOSS
    return loses_alone or solution.misses_win(move) or solution.is_inexact(move)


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
    unproven = Motif.CANNOT_LOSE if facts.label.ruled_out is Result.LOSS else Motif.UNPROVEN
    return replace(facts, motif=motifs.get(facts.label.result, unproven))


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
    if label == Label(Result.LOSS, 4):
        provoked = line[0] in completing_cells(_after(board, [move]), player)
        motif = Motif.FORCED_A_FORK if provoked else Motif.ALLOWED_FORK
        return _with_fork(facts, motif, board, [move, line[0]])
    threatens = completing_cells(_after(board, [move, *line[:1]]), player.opponent)
    if label == Label(Result.LOSS, 6) and threatens:
        return _with_fork(facts, Motif.BLOCK_THEN_FORK, board, [move, *line[:3]])
    return replace(facts, motif=Motif.ALLOWED_FORCED_WIN, key=line[0] if line else None)


def _misere_fault(board: Board, facts: Reason) -> Reason:
    if facts.label == Label(Result.LOSS, 1):
        cells = _line_made(board, facts.move, facts.player)
        return replace(facts, motif=Motif.COMPLETED_LINE, cells=cells)
    if facts.label.result is Result.LOSS:
        key = facts.line[0] if facts.line else None
        return replace(facts, motif=Motif.RUNS_OUT_OF_SAFE_CELLS, key=key)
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
