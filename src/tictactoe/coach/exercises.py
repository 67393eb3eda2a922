"""Positions to practise, and the marking of the answers.

An exercise is either a position in which the user once made a mistake, or a puzzle.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tictactoe.coach.analysis import Judgement, Verdict, hint, judge, teachable_mistakes
from tictactoe.engine import GameState, Player, Position, make_move
from tictactoe.engine.patterns import Tactic, coming_attacks, defences, tactic_of
from tictactoe.engine.tactics import completing_cells
from tictactoe.search import Label, Result, solve


@dataclass(frozen=True)
class Exercise:
    """A position to practise.

    If the position is won, the user must play the win out. If it is lost, the user must play one
    of the `defences`, or if there are none, hold out longer than in the game. Otherwise any one
    move that does not lose solves it.

    Attributes:
        goal: The label of the best move. A puzzle must be won within `goal.plies`.
        times: How many times the user has blundered here. It is 0 for a puzzle.
        game: The id of the last game in which the user blundered here.
        played: The move that the user made in that game.
        mistake: The name of that move's mistake, such as "ignored an open three".
    """

    state: GameState
    goal: Label
    times: int = 0
    game: str = ""
    played: Position | None = None
    mistake: str = ""

    @property
    def is_puzzle(self) -> bool:
        """Tell whether the position was generated, and not taken from one of the user's games."""
        return not self.times

    @property
    def is_played_out(self) -> bool:
        """Tell whether the user must go on playing until the game is won."""
        return self.goal.result is Result.WIN

    @cached_property
    def attacks(self) -> list[Tactic]:
        """Return the forks and double threats that loom in a lost position, forks first."""
        board = self.state.board
        if self.goal.result is not Result.LOSS or completing_cells(board, board.to_move.opponent):
            return []
        return coming_attacks(board)

    @cached_property
    def defences(self) -> list[Position]:
        """Return the moves that stop the strongest `attacks`, unless the move played was one."""
        moves = defences(self.state.board, self.attacks) if self.attacks else []
        return [] if self.played in moves else moves

    def plies_left(self, state: GameState) -> int | None:
        """Return the plies left for winning from a later `state`, or None if there is no limit."""
        played = len(state.history) - len(self.state.history)
        return self.goal.plies - played if self.is_puzzle and self.goal.plies else None


@dataclass(frozen=True)
class Attempt:
    """One move of the user's in an exercise, after it has been marked.

    `reply` is the opponent's defence, if the move is right and the exercise goes on.
    """

    judgement: Judgement
    is_right: bool
    reply: Tactic | None = None


class PastBlunder(NamedTuple):
    """A blunder in a recorded game, from which an exercise can be made.

    Attributes:
        ply: How many moves had been played before the blunder.
        goal: The label of the best move that the side could have played.
        kind: The name of the mistake, such as "ignored an open three".
    """

    ply: int
    goal: Label
    kind: str
    is_oversight: bool


def mark(exercise: Exercise, state: GameState, move: Position) -> Attempt:
    """Mark the user's `move` from `state`, which is the exercise's position or a later one."""
    judgement = judge(state, move)
    if exercise.defences:
        return Attempt(judgement, move in exercise.defences)
    if exercise.goal.result is Result.LOSS:
        return Attempt(judgement, _holds_out(exercise, judgement))
    if not exercise.is_played_out:
        return _mark_a_defence(exercise, judgement)
    label, limit = judgement.reason.label, exercise.plies_left(state)
    is_late = limit is not None and (label.plies or 0) > limit
    # A move that overlooks a win at once may still win, but it repeats the mistake.
    is_repeat = judgement.reason.is_oversight and judgement.remark == exercise.mistake
    if label.result is not Result.WIN or is_late or is_repeat:
        return Attempt(judgement, False)
    after = make_move(state, move)
    if after.is_over:
        return Attempt(judgement, True)
    defence = judgement.reason.line or solve(after.board, best_only=True).choices
    return Attempt(judgement, True, tactic_of(after.board, defence[0]))


def _mark_a_defence(exercise: Exercise, judgement: Judgement) -> Attempt:
    """Mark a move whose only aim is to avoid a loss.

    The search may show that a position from the user's own game was lost all along. Then it is
    enough to hold out.
    """
    if judgement.reason.label.result is not Result.LOSS:
        return Attempt(judgement, judgement.verdict is not Verdict.BLUNDER)
    if exercise.is_puzzle:
        return Attempt(judgement, False)
    if judgement.reason.value.result is Result.LOSS and not judgement.reason.is_oversight:
        return Attempt(judgement, _holds_out(exercise, judgement))
    return Attempt(judgement, _is_hinted(judgement))


def _holds_out(exercise: Exercise, judgement: Judgement) -> bool:
    """Tell whether a move in a lost position lasts longer than the move that was played."""
    reason = judgement.reason
    old = judgement.solution.labels[exercise.played or reason.move]
    return reason.label.rank > old.rank or _is_hinted(judgement)


def _is_hinted(judgement: Judgement) -> bool:
    """Tell whether a hint recommends the move. Accepting it leaves every exercise an answer."""
    return judgement.reason.move in hint(judgement.before).reason.recommended


def find_blunders(game: GameState, sides: Collection[Player]) -> list[PastBlunder]:
    """Return the mistakes of `sides` that are worth practising, named as `analyze` names them."""
    return [
        PastBlunder(move.number - 1, move.reason.value, move.remark, move.reason.is_oversight)
        for move in teachable_mistakes(game, sides)
    ]
