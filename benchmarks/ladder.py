"""How each level scores against the one below, and how long `club` and `expert` take to move."""

import os
import time
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from statistics import median

from benchmarks import peers
from benchmarks.measure import Row, span
from tictactoe import Player, Rules, make_move, new_game
from tictactoe.agents import AgentRegistry
from tictactoe.agents.levels import ladder
from tictactoe.arena import run_tournament

BOARDS = [Rules(size, k, early_draw=True) for size, k in ((9, 5), (7, 5), (5, 4))]
GAMES_A_SEAT, TIMED_GAMES = 30, 20


def rows(seed: int) -> Iterator[Row]:
    """Yield the score of each rung on each board, and then the move times."""
    for rules in BOARDS:
        for lower, higher in pairwise(ladder(rules)):
            yield score_row(higher, lower, rules, seed)
    yield from time_rows(BOARDS[0], seed)


def score_row(higher: str, lower: str, rules: Rules, seed: int) -> Row:
    """Play the level `higher` against `lower` from both seats, and return its score."""
    jobs = os.cpu_count() or 1
    result = run_tournament([higher, lower], GAMES_A_SEAT, seed, rules=rules, jobs=jobs)
    ours = result.standing(result.pairings[0].x)
    share = (ours.wins + ours.draws / 2) / (2 * GAMES_A_SEAT)
    record = f"{ours.wins} won, {ours.draws} drawn, {ours.losses} lost"
    return Row(f"{rules}: `{higher}`", f"{share:.0%}: {record}", f"`{lower}`")


def time_rows(rules: Rules, seed: int) -> Iterator[Row]:
    """Play `club` against `expert`, and yield the median and the worst move time of each."""
    rng, unit = Random(seed), peers.unit_seconds()
    seconds: dict[str, list[float]] = {"club": [], "expert": []}
    agents = {name: AgentRegistry().create(name, rng) for name in seconds}
    for game in range(TIMED_GAMES):
        state, x_and_o = new_game(rules), sorted(agents, reverse=game % 2 == 1)
        while not state.is_over:
            name = x_and_o[state.next_player is Player.O]
            began = time.process_time()
            move = agents[name].choose_move(state)
            seconds[name].append(time.process_time() - began)
            state = make_move(state, move)
    for name, times in seconds.items():
        yield Row(
            f"{rules}: a move by `{name}`",
            f"median {span(median(times))}, worst {span(max(times))} of {len(times)}",
            f"U/10 = {span(unit / 10)}",
        )
