"""How soon a large game is judged, and whether its verdicts hold together."""

import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import peers
from benchmarks.measure import Row, run_python, span
from tictactoe import GameState, Rules, make_move, new_game
from tictactoe.agents import AgentRegistry
from tictactoe.agents.levels import LEVELS
from tictactoe.coach import Analysis, analyze
from tictactoe.coach.reasons import SIGHT
from tictactoe.search import Result, solve
from tictactoe.search.solver import SHARED_SOLVER

# Minimax against itself, where every search runs to its limit; and a win by a long attack.
LEVEL_GAME = "G5 F5 D4 F4 F3 F6 C5 F7 F8 E3 D6 E7 D5 D7 G7 G4 E6 C6 B5 D3 E4 A5 E9 I5 B7"
WON_GAME = "E9 E5 F5 F6 D4 E4 E3 C5 E6 D7 F3 D3 G4 G5 H5 E2 C2 C7 H4 H3 F1 C6 B8 C8 C4 C9"
GAMES = 40


def rows(seed: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home:
        for name, moves in (("a level 25-move", LEVEL_GAME), ("a won 26-move", WON_GAME)):
            unit = peers.unit_seconds()
            command = ("-m", "tictactoe", "analyze", "--size", "9", "--moves", moves)
            seconds = run_python(*command, home=Path(home), repeats=3).seconds
            work, against = (f"`analyze` of {name} 9x9 game, whole process", f"U = {span(unit)}")
            yield Row(work, span(seconds), against)

    analyses, times = [], []
    for game in _decisive_games(Random(seed)):
        SHARED_SOLVER.clear()
        began = time.perf_counter()
        analyses.append(analyze(game))
        times.append(time.perf_counter() - began)
    deciding = [move for analysis in analyses if (move := analysis.deciding_move)]
    work = f"{GAMES} decisive games on 7x7 to 9x9"
    ours = f"{len(deciding)} have a deciding move"
    yield Row(work, ours)
    unit = peers.easyai_solve_seconds(4, 4, repeats=3)
    ours = f"median {span(median(times))}, worst {span(max(times))}"
    within = sum(seconds <= unit / 2 for seconds in times)
    yield Row("`analyze` of each, cold", ours, f"U = {span(unit)}: {within} are within U/2")
    lessons = [move.reason for analysis in analyses if (move := analysis.lesson_move)]
    short = sum(0 < len(reason.plan) <= SIGHT and reason.is_oversight for reason in lessons)
    yield Row("Their lessons", f"{short} have a pattern that plays out within {SIGHT} plies")
    clashes, moves = sum(map(_clashes, analyses)), sum(len(each.moves) for each in analyses)
    yield Row(f"Their {moves} rows", f"{clashes} contradict the next")
    doubtful = [move for move in deciding if move.is_doubtful]
    refuted = sum(
        solve(make_move(move.before, move.reason.better[0]).board, best_only=True).value.result
        is Result.WIN
        for move in doubtful
    )
    work, ours = f"Their {len(doubtful)} uncertain deciding moves", f"{refuted} lose anyway"
    yield Row(work, f"The better move: {ours}", "hard minimax's search")


def _decisive_games(rng: Random) -> Iterator[GameState]:
    for number in range(GAMES):
        # The top level is slow, so it can be drawn for only half of the games.
        levels = LEVELS[:-1] if number % 2 else LEVELS
        yield _decisive_game(Rules(7 + number % 3), levels, rng)


def _decisive_game(rules: Rules, levels: tuple[str, ...], rng: Random) -> GameState:
    while True:
        agents = [AgentRegistry().create(name, rng) for name in rng.sample(levels, 2)]
        state = new_game(rules)
        while not state.is_over:
            state = make_move(state, agents[len(state.history) % 2].choose_move(state))
        if state.winning_lines:
            return state


def _clashes(analysis: Analysis) -> int:
    """Rows whose result is not the opposite of the next position's, or is reached sooner."""
    pairs = ((move.reason.label, reply.reason.value) for move, reply in pairwise(analysis.moves))
    return sum(
        (label.worst, label.best) != (-value.best, -value.worst)
        or (label.plies or 0) < (value.plies or 0)
        for label, value in pairs
    )
