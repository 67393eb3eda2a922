"""The facts that make a move good or bad, as data that can be checked against the board."""

from dataclasses import dataclass, replace

from tictactoe.coach.principles import Principle, find_principle
from tictactoe.engine import Board, Player, Position, Rules
from tictactoe.engine.patterns import (
    Groundwork,
    Run,
    Shape,
    Tactic,
    coming_attacks,
    defences,
    groundwork_of,
    runs_of,
    tactic_of,
    tactics_of,
)
from tictactoe.engine.tactics import safe_cells
from tictactoe.search import Label, Result, Solution
from tictactoe.search.best_play import ProofFollower
from tictactoe.search.mistakes import Mistake, name_mistake
from tictactoe.search.potential import sort_by_potential
from tictactoe.search.selective.threats import has_defence

# A person can be expected to see a win or a loss that comes within this many plies.
SIGHT = 8
# The coach names every good move if there are at most this many.
FEW_MOVES = 4

_ONE_MOVE_OVERSIGHTS = (Mistake.MISSED_WIN, Mistake.MISSED_BLOCK, Mistake.COMPLETED_LINE)
_MISSED_WINS = (Mistake.MISSED_WIN, Mistake.MISSED_FORK, Mistake.MISSED_FORCED_WIN)
_MOST_KEY_STEPS = 5
# After one of these mistakes it is plain why another move was better, so no principle is given.
_OBVIOUS = (*_MISSED_WINS, Mistake.MISSED_BLOCK, Mistake.COMPLETED_LINE)


@dataclass(frozen=True)
class Reason:
    """The facts about one move, from which `wording` builds its sentences.

    Attributes:
        value: What the position was worth before the move, to the side that made it.
        better: The best moves, with the one to recommend first. They may include the move played.
        nothing_else_holds: Whether `better` has only a few moves, and every other is a blunder.
        danger: The opponent's strongest run before the move, if there was one.
        line: Best play after the move. It is empty if the move's result is not proven.
        sequel: What each move of `line` does, if the move leads to a win or a loss.
        safe_cells: In misère, the numbers of safe cells left to the mover and to the opponent.
        is_oversight: Whether the mistake overlooks a pattern that plays out within `SIGHT` plies.
        missed: If the move passed up a win, what each move of that win does.
        principle: A rule of thumb that favours the first of the `better` moves, if one is needed.
        overruled: The move that a hint names here, if later moves prove another move better.
        looming: For a hint, the move with which the opponent threatens to start a winning attack.
    """

    rules: Rules
    played: Tactic
    label: Label
    value: Label
    better: tuple[Position, ...]
    nothing_else_holds: bool
    groundwork: Groundwork
    danger: Run | None
    line: tuple[Position, ...]
    sequel: tuple[Tactic, ...]
    safe_cells: tuple[int, ...]
    mistake: Mistake | None = None
    is_oversight: bool = False
    missed: tuple[Tactic, ...] = ()
    principle: Principle | None = None
    overruled: Position | None = None
    looming: Tactic | None = None

    @property
    def player(self) -> Player:
        """Return the side that makes the move."""
        return self.played.player

    @property
    def move(self) -> Position:
        """Return the cell that the move takes."""
        return self.played.move

    @property
    def recommended(self) -> tuple[Position, ...]:
        """Return the moves that a hint names: all that avoid a loss if few do, else this move."""
        return self.better if self.nothing_else_holds and self.value.worst < 1 else (self.move,)

    @property
    def plan(self) -> tuple[Tactic, ...]:
        """Return the moves that show why this is a mistake: the `missed` win, else the `sequel`."""
        return self.missed or self.sequel

    @property
    def key_steps(self) -> tuple[Tactic, ...]:
        """Return the first few moves of `plan`, which end once the pattern is on the board."""
        return key_steps(self.plan)

    @property
    def is_cut_short(self) -> bool:
        """Tell whether `key_steps` stop before the pattern is on the board."""
        return 1 < len(self.key_steps) < len(up_to_the_fork(self.plan))

    @property
    def follow_up(self) -> tuple[Tactic, ...]:
        """Return the moves from a winning move to its fork, if they are few enough to be named."""
        steps = key_steps((self.played, *self.sequel))
        return (
            steps[1:] if self.label.result is Result.WIN and steps[-1].shape is Shape.FORK else ()
        )

    @property
    def pattern(self) -> tuple[Position, ...]:
        """Return the marks, already on the board, of the pattern that the mistake overlooks."""
        if self.ignored and not self.missed:
            return self.ignored.marks
        last = (self.played, *self.key_steps)[-1]
        if last.shape not in (Shape.LINE, Shape.FORK, Shape.DOUBLE_THREAT):
            return ()
        to_come = {step.move for step in self.key_steps} | {self.move}
        return tuple(sorted({mark for run in last.made for mark in run.marks} - to_come))

    @property
    def ignored(self) -> Run | None:
        """Return the open run that the move failed to block, if the opponent wins by using it."""
        run = self.danger
        if not (run and run.lacks == 2 and self.sequel and self.label.result is Result.LOSS):
            return None
        is_extended = any(set(run.marks) < set(made.marks) for made in self.sequel[0].made)
        return run if is_extended and run not in self.played.blocked else None


def find_reason(
    board: Board,
    move: Position,
    solution: Solution,
    line: tuple[Position, ...],
    follower: ProofFollower,
) -> Reason:
    """Return the facts about `move`, given the `solution` of `board`.

    `line` is best play after the move. `follower` plays out the win that the move missed, if any.
    """
    us, misere = board.to_move, board.rules.misere
    after = board.place(move, us)
    label, value = solution.labels[move], solution.value
    better, nothing_else_holds = _better_moves(board, solution, move)
    reason = Reason(
        rules=board.rules,
        played=tactic_of(board, move),
        label=label,
        value=value,
        better=better,
        nothing_else_holds=nothing_else_holds,
        groundwork=groundwork_of(board, move),
        danger=None if misere else next(iter(runs_of(board, us.opponent)), None),
        line=line,
        sequel=tactics_of(after, line) if label.plies else (),
        safe_cells=tuple(len(safe_cells(after, side)) for side in (us, us.opponent) if misere),
        overruled=solution.overruled,
    )
    is_oversight = _is_oversight(board, solution, reason)
    if not (is_oversight or solution.needs_advice(move)):
        return reason
    reason = replace(reason, mistake=name_mistake(label, value, misere), is_oversight=is_oversight)
    if reason.mistake in _MISSED_WINS and value.result is Result.WIN:
        win = follower.line(board, better[0], solution.labels[better[0]])
        reason = replace(reason, missed=tactics_of(board, (better[0], *win)))
    if reason.mistake in _OBVIOUS and not (misere and reason.missed):
        return reason
    key_cells = [tactic.move for tactic in up_to_the_fork(reason.sequel)[::2]]
    return replace(reason, principle=find_principle(board, move, better[0], key_cells))


def find_looming(
    board: Board, move: Position, solution: Solution, follower: ProofFollower
) -> Tactic | None:
    """Return the move with which the opponent threatens to start a winning attack, if any.

    A fork or a double threat comes first, and best of all one whose cell the defence `move` takes.
    Failing that, it is the move that would punish the most idle move, if most moves lose.
    """
    if board.rules.misere:
        return None
    if attacks := coming_attacks(board):
        return next((attack for attack in attacks if attack.move == move), attacks[0])
    losing = [cell for cell, label in solution.labels.items() if label.result is Result.LOSS]
    if len(losing) <= board.empty_count / 2:
        return None
    idle = sort_by_potential(board, losing)[-1]
    after = board.place(idle, board.to_move)
    start = follower.next_move(after, solution.labels[idle].for_reply(), prefer=())
    return None if start is None else tactic_of(board, start, after.to_move)


def up_to_the_fork(plan: tuple[Tactic, ...]) -> tuple[Tactic, ...]:
    """Return a winning `plan` up to the winner's first fork, after which nothing stops the win."""
    for ply in range(0, len(plan), 2):
        if plan[ply].shape in (Shape.FORK, Shape.LINE):
            return plan[: ply + 1]
    return plan


def key_steps(plan: tuple[Tactic, ...]) -> tuple[Tactic, ...]:
    """Return the first few moves of a winning `plan`. Only these are drawn, or named in words."""
    if plan and plan[0].shape is Shape.DOUBLE_THREAT:
        return plan[:1]
    return up_to_the_fork(plan)[:_MOST_KEY_STEPS]


def _is_oversight(board: Board, solution: Solution, reason: Reason) -> bool:
    """Tell whether a move passes up a win, or allows a loss, that a person could have seen.

    In a lost position every move allows a loss, so the move must have had a real alternative.
    """
    label, value, misere = reason.label, reason.value, board.rules.misere
    if solution.is_inexact(reason.move):
        if name_mistake(label, value, misere) in _ONE_MOVE_OVERSIGHTS:
            return True
    elif label.result is not Result.WIN and _is_in_sight(value, Result.WIN):
        return True
    if not _is_in_sight(label, Result.LOSS):
        return False
    if value.result is not Result.LOSS:
        return True
    # Blocking an open run is right even if another short attack follows.
    plies = label.plies if label.plies and reason.ignored else SIGHT
    if (value.plies or 0) <= plies:
        return False
    return misere or (has_defence(board, plies) and _could_be_stopped(board, reason))


def _could_be_stopped(board: Board, reason: Reason) -> bool:
    """Tell whether some move would have stopped the fork or double threat that follows, if any."""
    if not reason.sequel or reason.sequel[0].shape not in (Shape.FORK, Shape.DOUBLE_THREAT):
        return True
    attacks = coming_attacks(board)
    return not attacks or bool(defences(board, attacks))


def _is_in_sight(label: Label, result: Result) -> bool:
    """Tell whether `label` is the win or the loss `result`, within `SIGHT` plies."""
    return label.result is result and (label.plies or 0) <= SIGHT


def _better_moves(
    board: Board, solution: Solution, played: Position
) -> tuple[tuple[Position, ...], bool]:
    """Return the values of `Reason.better` and `Reason.nothing_else_holds`."""
    labels = solution.labels
    rank = labels[solution.choices[0]].rank
    equals = [move for move in solution.ranking if labels[move].rank == rank]
    equals.sort(key=lambda move: (move == played, move in solution.choices), reverse=True)
    equals[1:] = sorted(equals[1:])
    others = [move for move in labels if move not in equals]
    if len(equals) <= FEW_MOVES and others and all(map(solution.is_blunder, others)):
        return tuple(equals), True
    return tuple(equals if labels[equals[0]].is_proven else equals[:1]), False
