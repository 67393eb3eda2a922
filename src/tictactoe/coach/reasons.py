"""Why a move is good or bad, as data that can be checked against the board."""

from dataclasses import dataclass, replace

from tictactoe.coach.patterns import Run, Shape, Tactic, runs_of, tactic_of, tactics_of
from tictactoe.coach.principles import Principle, find_principle, open_lines_through
from tictactoe.engine import Board, Player, Position, Rules
from tictactoe.engine.tactics import safe_cells
from tictactoe.search import Label, Result, Solution
from tictactoe.search.best_play import ProofFollower
from tictactoe.search.estimate import sort_by_estimate
from tictactoe.search.mistakes import Mistake, name_mistake
from tictactoe.search.plans import FEW_MOVES

_MISSED_WINS = (Mistake.MISSED_WIN, Mistake.MISSED_FORK, Mistake.MISSED_FORCED_WIN)
_MOST_KEY_STEPS_IN_MISERE = 9
# These need no principle: the better move speaks for itself.
_OBVIOUS = (*_MISSED_WINS, Mistake.MISSED_BLOCK, Mistake.COMPLETED_LINE)


@dataclass(frozen=True)
class Reason:
    """The facts behind what is said of one move, which is worth `label` where the best is `value`.

    `better` are the best moves, likeliest first. With `nothing_else_holds`, they are few and every
    other move is a blunder. `danger` is the opponent's strongest run before the move. `line` is
    best play after it, and `sequel` what those moves do if they end in a win. `missed` is the win
    that it passed up. In misère, `safe_cells` counts the mover's and the opponent's after it.
    """

    rules: Rules
    played: Tactic
    label: Label
    value: Label
    better: tuple[Position, ...]
    nothing_else_holds: bool
    losing_moves: int
    open_lines: int
    danger: Run | None
    line: tuple[Position, ...]
    sequel: tuple[Tactic, ...]
    safe_cells: tuple[int, ...]
    mistake: Mistake | None = None
    missed: tuple[Tactic, ...] = ()
    principle: Principle | None = None

    @property
    def player(self) -> Player:
        """Whose move it is."""
        return self.played.player

    @property
    def move(self) -> Position:
        """The cell played."""
        return self.played.move

    @property
    def recommended(self) -> tuple[Position, ...]:
        """For a hint: every move that holds, if it names them all."""
        return self.better if self.nothing_else_holds and self.value.worst < 1 else (self.move,)

    @property
    def plan(self) -> tuple[Tactic, ...]:
        """The line that shows a mistake to be one: the win missed, or else the punishment."""
        return self.missed or self.sequel

    @property
    def key_steps(self) -> tuple[Tactic, ...]:
        """As much of the plan as makes its point."""
        return (
            self.plan[:_MOST_KEY_STEPS_IN_MISERE]
            if self.rules.misere
            else up_to_the_fork(self.plan)
        )

    @property
    def ignored(self) -> Run | None:
        """The open run that the move left standing, if that is how it is punished."""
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
    """Explain `move`, given the board's solution and the `line` of best play after the move."""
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
        losing_moves=sum(each.result is Result.LOSS for each in solution.labels.values()),
        open_lines=open_lines_through(board, move),
        danger=None if misere else next(iter(runs_of(board, us.opponent)), None),
        line=line,
        sequel=tactics_of(after, line) if label.plies else (),
        safe_cells=tuple(len(safe_cells(after, side)) for side in (us, us.opponent) if misere),
    )
    passes_up_a_win = value.result is Result.WIN and label.result is not Result.WIN
    if not (passes_up_a_win or solution.is_blunder(move) or solution.is_inexact(move)):
        return reason
    reason = replace(reason, mistake=name_mistake(label, value, misere))
    if reason.mistake in _MISSED_WINS and value.result is Result.WIN:
        win = follower.line(board, better[0], solution.labels[better[0]])
        reason = replace(reason, missed=tactics_of(board, (better[0], *win)))
    if reason.mistake in _OBVIOUS and not (misere and reason.missed):
        return reason
    key_cells = [tactic.move for tactic in up_to_the_fork(reason.sequel)[::2]]
    return replace(reason, principle=find_principle(board, move, better[0], key_cells))


def up_to_the_fork(plan: tuple[Tactic, ...]) -> tuple[Tactic, ...]:
    """A winning line, without the moves that follow once nothing can stop it."""
    for ply in range(0, len(plan), 2):
        if plan[ply].shape in (Shape.FORK, Shape.LINE):
            return plan[: ply + 1]
    return plan


def _better_moves(
    board: Board, solution: Solution, played: Position
) -> tuple[tuple[Position, ...], bool]:
    labels = solution.labels
    rank = labels[solution.choices[0]].rank
    equals = sort_by_estimate(board, (move for move, label in labels.items() if label.rank == rank))
    equals.sort(key=lambda move: (move == played, move in solution.choices), reverse=True)
    others = [move for move in labels if move not in equals]
    if len(equals) <= FEW_MOVES and others and all(map(solution.is_blunder, others)):
        return tuple(equals), True
    return tuple(equals if labels[equals[0]].is_proven else equals[:1]), False
