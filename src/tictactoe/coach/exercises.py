"""Positions to practise, which are blunders from real games or puzzles; and marking an answer."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from tictactoe.coach.analysis import Judgement, Verdict, hint, judge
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
from tictactoe.search.mistakes import Mistake, name_mistake
from tictactoe.search.whole_game import GameSolver

_GAMES_FOR_THE_RIGHT_LENGTH = 40
_GAMES_FOR_ANY_PUZZLE = 300


@dataclass(frozen=True)
class Exercise:
    """A position that is worth `goal`. The user blundered here `times`, last in `game`.

    A win has to be played out, and a puzzle's within the goal's plies. Otherwise one move that
    is no blunder will do.
    """

    state: GameState
    goal: Label
    times: int = 0
    game: str = ""

    @property
    def is_puzzle(self) -> bool:
        """Was it made up?"""
        return not self.times

    @property
    def is_played_out(self) -> bool:
        """Does it go on to the end of the game?"""
        return self.goal.result is Result.WIN

    def plies_left(self, state: GameState) -> int | None:
        """How soon the game must be won from a later state; None if there is no hurry."""
        played = len(state.history) - len(self.state.history)
        return self.goal.plies - played if self.is_puzzle and self.goal.plies else None


@dataclass(frozen=True)
class Attempt:
    """A marked answer. `reply` is the best defence to a right one, where play goes on."""

    judgement: Judgement
    is_right: bool
    reply: Tactic | None = None


class Blunder(NamedTuple):
    """After `ply` moves of a game, the mover had `goal` and gave it away."""

    ply: int
    goal: Label
    kind: Mistake


def mark(exercise: Exercise, state: GameState, move: Position) -> Attempt:
    """Mark a move from the exercise's position, or from a later one on the way to its win."""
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
    """A move that only seems to hold must stand up to the computer, or be what a hint gives."""
    state, move, label = judgement.before, judgement.reason.move, judgement.reason.label
    if not label.is_proven and label.worst < 0:
        closer = judge(state, move, against_the_computer=True)
        if closer.reason.label.result is Result.LOSS:
            return Attempt(closer, move in hint(state).reason.recommended)
    return Attempt(judgement, judgement.verdict is not Verdict.BLUNDER)


def find_blunders(game: GameState, sides: Collection[Player]) -> list[Blunder]:
    """The blunders that `analyze` finds for these sides, without the work of explaining them."""
    solutions = dict(GameSolver(game.rules).solutions(game))
    blunders = []
    for ply, move in enumerate(game.history):
        solution = solutions[ply]
        if move.player in sides and solution.is_blunder(move.position):
            kind = name_mistake(solution.labels[move.position], solution.value, game.rules.misere)
            blunders.append(Blunder(ply, solution.value, kind))
    return blunders


def top_level(rules: Rules) -> int:
    """The hardest puzzles that this board has, and whose every answer can be marked for sure."""
    if rules.k == 3 and not rules.misere:
        return 2
    if is_exact(new_game(rules).board):
        return 4
    return 2 if rules.misere else 3


def make_puzzle(rules: Rules, level: int, rng: Random) -> Exercise:
    """A position with a forced win that can be missed. Each level is a move a side longer."""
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
    """The first position of a made-up game in which one side can win within so many plies."""
    state, winner, solver = new_game(rules), rng.choice(SIDES), GameSolver(rules)
    while not state.is_over:
        check_cancelled()
        if state.next_player is winner and (win := _win_within(state, plies, solver)).plies:
            return Exercise(state, win)
        state = make_move(state, _setting_move(state, winner, rng))
    return None


def _win_within(state: GameState, plies: int, solver: GameSolver) -> Label:
    board = state.board
    if not (board.rules.misere or is_exact(board)):
        return replace(solver.win_by_threats(board, plies), at_most=False)
    # A misère win this short needs the opponent to be nearly out of cells; that is quick to see.
    if board.rules.misere and len(safe_cells(board, board.to_move.opponent)) > plies + 2:
        return UNKNOWN
    solution = solve(board, horizon=plies, best_only=True)
    can_be_missed = len(solution.best) < board.empty_count
    if not (solution.value.result is Result.WIN and can_be_missed):
        return UNKNOWN
    return (solve(board) if is_exact(board) else solution).value


def _setting_move(state: GameState, winner: Player, rng: Random) -> Position:
    """A move towards a puzzle. The winner's side plays likely moves, and the other only blocks."""
    if urgent := tactics.blocks(state):
        return rng.choice(urgent)
    moves = tactics.playable(state)
    if state.next_player is winner:
        moves = sort_by_estimate(state.board, moves)[: state.board.size + 2]
    return rng.choice(moves)
