"""Setting positions to practise, and marking the answers.

An exercise is either a position in which the user once blundered, or a generated puzzle.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from tictactoe.coach.analysis import Judgement, Verdict, hint, judge, teachable_mistakes
from tictactoe.coach.patterns import Tactic, tactic_of
from tictactoe.engine import (
    GameError,
    GameState,
    Player,
    Position,
    Rules,
    make_move,
    new_game,
    tactics,
)
from tictactoe.engine.player import SIDES
from tictactoe.engine.tactics import safe_cells
from tictactoe.search import UNKNOWN, Label, Result, check_cancelled, is_exact, solve
from tictactoe.search.estimate import sort_by_estimate
from tictactoe.search.whole_game import GameSolver

# How many random games to try before settling for a shorter puzzle, and before giving up.
_GAMES_FOR_THE_RIGHT_LENGTH = 40
_GAMES_FOR_ANY_PUZZLE = 300


@dataclass(frozen=True)
class Exercise:
    """A position to practise.

    If the position is won, the user must play the win out. Otherwise any one move that is not a
    blunder solves it.

    Attributes:
        state: The game up to the position.
        goal: The label of the best move. A puzzle must be won within `goal.plies`.
        times: How many times the user has blundered here. It is 0 for a puzzle.
        game: The id of the last game in which the user blundered here.
    """

    state: GameState
    goal: Label
    times: int = 0
    game: str = ""

    @property
    def is_puzzle(self) -> bool:
        """Tell whether the position was generated, and not taken from one of the user's games."""
        return not self.times

    @property
    def is_played_out(self) -> bool:
        """Tell whether the user must go on playing until the game is won."""
        return self.goal.result is Result.WIN

    def plies_left(self, state: GameState) -> int | None:
        """Return the plies left for winning from a later `state`, or None if there is no limit."""
        played = len(state.history) - len(self.state.history)
        return self.goal.plies - played if self.is_puzzle and self.goal.plies else None


@dataclass(frozen=True)
class Attempt:
    """One move of the user's in an exercise, after it has been marked.

    Attributes:
        judgement: What the coach says about the move.
        is_right: Whether the move is accepted.
        reply: The opponent's best defence, if the move is right and the exercise goes on.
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


def mark(exercise: Exercise, state: GameState, move: Position) -> Attempt:
    """Mark the user's `move` from `state`, which is the exercise's position or a later one."""
    judgement = judge(state, move)
    if not exercise.is_played_out:
        return _mark_a_defence(judgement)
    label, limit = judgement.reason.label, exercise.plies_left(state)
    if label.result is not Result.WIN or (limit is not None and (label.plies or 0) > limit):
        return Attempt(judgement, False)
    after = make_move(state, move)
    if after.is_over:
        return Attempt(judgement, True)
    defence = judgement.reason.line or solve(after.board, best_only=True).choices
    return Attempt(judgement, True, tactic_of(after.board, defence[0]))


def _mark_a_defence(judgement: Judgement) -> Attempt:
    """Mark a move whose only aim is to avoid a loss.

    A move that is not proven safe must also survive the computer's full search. If it does not,
    it is accepted only if a hint would have recommended it.
    """
    state, move, label = judgement.before, judgement.reason.move, judgement.reason.label
    if not label.is_proven and label.worst < 0:
        closer = judge(state, move, against_the_computer=True)
        if closer.reason.label.result is Result.LOSS:
            return Attempt(closer, move in hint(state).reason.recommended)
    return Attempt(judgement, judgement.verdict is not Verdict.BLUNDER)


def find_blunders(game: GameState, sides: Collection[Player]) -> list[PastBlunder]:
    """Return the mistakes of `sides` that are worth practising, named as `analyze` names them."""
    return [
        PastBlunder(move.number - 1, move.reason.value, move.remark)
        for move in teachable_mistakes(game, sides)
    ]


def top_level(rules: Rules) -> int:
    """Return the hardest level of puzzle whose answers can all be marked reliably under `rules`."""
    if rules.k == 3 and not rules.misere:
        return 2
    if is_exact(new_game(rules).board):
        return 4
    return 2 if rules.misere else 3


def make_puzzle(rules: Rules, level: int, rng: Random) -> Exercise:
    """Return a position with a forced win that the user could miss.

    Each `level` makes the win two plies longer. If no win of that length turns up, the longest
    shorter one is used. Raise `GameError` if no win turns up at all.
    """
    wanted = 2 * level if rules.misere else 2 * level + 1
    found: list[Exercise] = []
    for attempt in range(_GAMES_FOR_ANY_PUZZLE):
        if found and attempt >= _GAMES_FOR_THE_RIGHT_LENGTH:
            break
        if puzzle := _play_to_a_win(replace(rules, early_draw=False), wanted, rng):
            if puzzle.goal.plies == wanted:
                return puzzle
            found.append(puzzle)
    if not found:
        raise GameError(f"No puzzle was found for {rules}: try a smaller --k.")
    return max(found, key=lambda puzzle: puzzle.goal.plies or 0)


def _play_to_a_win(rules: Rules, plies: int, rng: Random) -> Exercise | None:
    """Play a random game until one chosen side can win within `plies`, and return that puzzle.

    Return None if the game ends first.
    """
    state, winner, solver = new_game(rules), rng.choice(SIDES), GameSolver(rules)
    while not state.is_over:
        check_cancelled()
        if state.next_player is winner and (win := _win_within(state, plies, solver)).plies:
            return Exercise(state, win)
        state = make_move(state, _setting_move(state, winner, rng))
    return None


def _win_within(state: GameState, plies: int, solver: GameSolver) -> Label:
    """Return the label of a win within `plies` that would make a puzzle, or else `UNKNOWN`."""
    board = state.board
    if not (board.rules.misere or is_exact(board)):
        return replace(solver.win_by_threats(board, plies), at_most=False)
    # A short win in misère needs the opponent to be nearly out of safe cells, so check that first.
    if board.rules.misere and len(safe_cells(board, board.to_move.opponent)) > plies + 2:
        return UNKNOWN
    solution = solve(board, horizon=plies, best_only=True)
    can_be_missed = len(solution.best) < board.empty_count
    if not (solution.value.result is Result.WIN and can_be_missed):
        return UNKNOWN
    return (solve(board) if is_exact(board) else solution).value


def _setting_move(state: GameState, winner: Player, rng: Random) -> Position:
    """Return a random move for a game that should lead to a puzzle.

    Both sides block threats. Otherwise the `winner` picks among the moves that look best, and the
    other side among all its moves.
    """
    if urgent := tactics.blocks(state):
        return rng.choice(urgent)
    moves = tactics.playable(state)
    if state.next_player is winner:
        moves = sort_by_estimate(state.board, moves)[: state.board.size + 2]
    return rng.choice(moves)
