"""Whether the estimate is true to the scores that follow, in games that it was not fitted to."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean, pvariance

from benchmarks.measure import Row
from tictactoe import Player, Position, Rules, make_move, new_game
from tictactoe.search import Solver

GAMES, BUDGET = 600, 10_000


def rows(seed: int) -> Iterator[Row]:
    with ProcessPoolExecutor() as pool:
        games = pool.map(play, [f"estimates {seed} {number}" for number in range(GAMES)])
        samples = [sample for game in games for sample in game]
    tenths = defaultdict(list)
    for estimate, score in samples:
        tenths[int(10 * estimate)].append((estimate, score))
    for tenth, group in sorted(tenths.items()):
        estimate, score = map(fmean, zip(*group, strict=True))
        work = f"{len(group):,} estimates from {tenth / 10} to {(tenth + 1) / 10}"
        yield Row(work, f"mean {estimate:.2f}", f"the score that followed: {score:.2f}")
    error = fmean((estimate - score) ** 2 for estimate, score in samples)
    constant = pvariance([score for _, score in samples])
    yield Row("Mean squared error", f"{error:.3f}", f"the best constant guess: {constant:.3f}")


def play(seed: str) -> list[tuple[float, float]]:
    """Play one game, and pair each unproven estimate with the score that its side then got."""
    rng, solver, state = Random(seed), Solver(BUDGET), new_game(Rules(9, 5, early_draw=True))
    middle = [Position(row, col) for row in range(1, 8) for col in range(1, 8)]
    for move in rng.sample(middle, rng.randint(2, 8)):
        state = make_move(state, move)
    estimates = []
    while not state.is_over:
        solution = solver.solve(state.board, best_only=True)
        if solution.value.code == "?" and solution.estimate is not None:
            estimates.append((solution.estimate, state.next_player))
        state = make_move(state, rng.choice(solution.choices))
    winner = state.outcome.winner
    return [(each, 0.5 if winner is Player.NONE else float(winner is by)) for each, by in estimates]
