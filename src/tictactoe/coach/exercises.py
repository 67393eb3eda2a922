"""Positions to practise: the user's own blunders, and generated puzzles."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from random import Random

from tictactoe.agents import tactics
from tictactoe.engine import GameError, GameState, Player, Position, Rules, make_move, new_game
from tictactoe.engine.game import timeline
from tictactoe.engine.player import SIDES
from tictactoe.engine.threats import safe_cells
from tictactoe.search import Label, Result, check_cancelled, is_exact, solve
from tictactoe.search.estimate import estimate_moves

_GAMES_FOR_THE_RIGHT_LENGTH = 40
_GAMES_FOR_ANY_PUZZLE = 300


@dataclass(frozen=True)
class Exercise:
    """A position whose `goal` must be kept. The user blundered here `times`; a puzzle has 0."""

    state: GameState
    goal: Label
    times: int = 0


def own_mistakes(
    games: Sequence[tuple[GameState, Collection[Player]]],
    on_progress: Callable[[int], None] = lambda _done: None,
) -> list[Exercise]:
    """Where the given sides blundered, most repeated first. Games come oldest first.

    Mirror images count as one position, shown as it last arose. Only solved positions are
    used, since there every answer can be judged.
    """
    times: Counter[tuple[Rules, str]] = Counter()
    latest: dict[tuple[Rules, str], Exercise] = {}
    for done, (game, sides) in enumerate(games, start=1):
        for before, move in zip(timeline(game), game.history, strict=False):
            if move.player in sides and is_exact(before.board):
                solution = solve(before.board)
                if solution.labels[move.position].result is not solution.value.result:
                    key = before.rules.variant, before.board.canonical_text
                    times[key] += 1
                    latest.pop(key, None)
                    latest[key] = Exercise(before, solution.value, times[key])
        on_progress(done)
    newest_first = reversed(latest.values())
    return sorted(newest_first, key=lambda exercise: -exercise.times)


def make_puzzle(rules: Rules, number: int, rng: Random) -> Exercise:
    """A position with a forced win and at least one way to miss it. Later ones are longer."""
    wanted = (2 if rules.misere else 3) + (2 if number > 2 else 0)
    fallback = None
    for attempt in range(_GAMES_FOR_ANY_PUZZLE):
        if fallback and attempt >= _GAMES_FOR_THE_RIGHT_LENGTH:
            break
        state = new_game(replace(rules, early_draw=False))
        solver = rng.choice(SIDES)
        while not state.is_over:
            check_cancelled()
            if state.next_player is solver and (puzzle := _as_puzzle(state, wanted)):
                if puzzle.goal.plies == wanted:
                    return puzzle
                fallback = fallback or puzzle
                break
            state = make_move(state, _setting_move(state, solver, rng))
    if fallback is None:
        raise GameError(f"No puzzle was found for {rules}: try a smaller --k.")
    return fallback


def _as_puzzle(state: GameState, plies: int) -> Exercise | None:
    board = state.board
    # A misère win this short needs the opponent to be nearly out of cells; that is quick to see.
    if board.rules.misere and len(safe_cells(board, board.to_move.opponent)) > plies + 2:
        return None
    solution = solve(board, horizon=plies, best_only=True)
    if solution.value.result is not Result.WIN or len(solution.best) == board.empty_count:
        return None
    results = {label.result for label in solve(board).labels.values()}
    return Exercise(state, solution.value) if len(results) > 1 else None


def _setting_move(state: GameState, solver: Player, rng: Random) -> Position:
    """A move towards a puzzle. The solver's side plays likely moves, and the other only blocks."""
    if urgent := tactics.blocks(state):
        return rng.choice(urgent)
    moves = tactics.playable(state)
    if state.next_player is solver:
        scores, size = estimate_moves(state.board), state.board.size
        moves.sort(key=lambda move: scores[move.to_index(size)], reverse=True)
        moves = moves[: size + 2]
    return rng.choice(moves)
