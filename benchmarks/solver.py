"""The solver against easyAI, and the rollouts against OpenSpiel."""

import csv
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import peers
from benchmarks.measure import Row, run_python, run_tictactoe, span, timed
from tictactoe import Board, Rules, make_move, new_game
from tictactoe.agents import MinimaxAgent, MonteCarloRolloutAgent
from tictactoe.engine import tactics
from tictactoe.search import is_exact, solve
from tictactoe.search.solver import MISERE_5X5_EXACT_FROM, SHARED_SOLVER

BUDGETED = [
    *(
        Rules(size, k)
        for size, k in ((6, 4), (6, 5), (7, 4), (7, 5), (8, 6), (9, 4), (9, 5), (9, 9))
    ),
    *(Rules(size, k, misere=True) for size, k in ((5, 3), (5, 4), (6, 4), (9, 3), (9, 5))),
]


def rows(labels: Path) -> Iterator[Row]:
    unit = peers.unit_seconds()
    for size, k in ((3, 3), (4, 3), (4, 4)):
        theirs = unit if k == 4 else peers.easyai_solve_seconds(size, k, 15 if size == 3 else 3)
        ours = timed(partial(_solve_cold, Board.empty(Rules(size, k)), use_book=False), repeats=15)
        yield Row(
            f"Empty {size}x{size} k={k}, every label, cold, no book",
            span(ours),
            f"easyAI {span(theirs)}{' (= U)' if k == 4 else ''}: {theirs / ours:,.0f}x",
        )
    yield _label_row(labels, unit)
    yield from _hardest_rows(unit)
    yield _budget_row()
    yield _rollout_row()
    with tempfile.TemporaryDirectory() as folder:
        yield from _process_rows(Path(folder))


def _solve_cold(board: Board, use_book: bool = True) -> list[str]:
    SHARED_SOLVER.clear()
    return [label.code for label in solve(board, use_book=use_book).labels.values()]


def _label_row(labels: Path, unit: float) -> Row:
    times = []
    with labels.open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            board = Board.parse(
                row["board"], Rules(int(row["size"]), int(row["k"]), row["misere"] == "1")
            )
            times.append(timed(partial(_solve_cold, board)))
            if _solve_cold(board) != [code for code in row["labels"].split() if code != "-"]:
                raise RuntimeError(f"Wrong labels for {row}")
    times.sort()
    p99 = times[int(0.99 * (len(times) - 1))]
    return Row(
        f"Every label of one position, cold, {len(times):,} positions",
        f"99% within {span(p99)}, worst {span(times[-1])}",
        f"U = {span(unit)}",
    )


def _hardest_rows(unit: float) -> Iterator[Row]:
    """The earliest positions that are solved by search, with no book and no budget."""
    earliest = [(Rules(5, 4), 20), (Rules(5, 5, True), 20)]
    earliest += [(Rules(5, k, True), MISERE_5X5_EXACT_FROM[k]) for k in (3, 4)]
    for rules, empty in earliest:
        rng, times = Random(1), []
        while len(times) < 100:
            state = new_game(rules)
            while state.board.empty_count > empty and not state.is_over:
                state = make_move(state, rng.choice(tactics.playable(state)))
            if not state.is_over:
                times.append(timed(partial(_solve_cold, state.board)))
        times.sort()
        yield Row(
            f"The same, 100 random positions of {rules}, {empty} empty cells",
            f"median {span(times[50])}, worst {span(times[-1])}",
            f"U = {span(unit)}",
        )


def _budget_row() -> Row:
    """Every label is asked for, which is dearer than the agent's own call."""
    times: dict[Board, float] = {}
    for rules in BUDGETED:
        rng, state = Random(1), new_game(rules)
        agents = [MinimaxAgent(rng=rng), MonteCarloRolloutAgent(rng=rng)]
        while not state.is_over:
            if not is_exact(state.board):
                times[state.board] = timed(partial(_solve_cold, state.board))
            state = make_move(state, agents[len(state.history) % 2].choose_move(state))
    # The slowest of hundreds is partly the machine's worst moment, so time those again, beside U.
    slowest = sorted(times, key=times.__getitem__)[-5:]
    worst, where = max((timed(partial(_solve_cold, each), 3), str(each.rules)) for each in slowest)
    unit = peers.easyai_solve_seconds(4, 4, repeats=3)
    return Row(
        f"A budgeted search, {len(times)} positions from games on {len(BUDGETED)} rule sets",
        f"worst {span(worst)} ({where})",
        f"U = {span(unit)}",
    )


def _rollout_row() -> Row:
    rollouts = 100_000
    agent = MonteCarloRolloutAgent(rollouts, Random(1))
    ours = rollouts / timed(lambda: agent.choose_move(new_game(Rules(5, 4))), repeats=3)
    theirs = peers.openspiel_rollouts_a_second(5, 4)
    against = f"OpenSpiel {theirs:,.0f}: {ours / theirs:.1f}x"
    return Row("Rollouts a second, 5x5 k=4", f"{ours:,.0f}", against)


def _process_rows(home: Path) -> Iterator[Row]:
    # Turn about, so that a busy moment on the machine slows both.
    turns = [(run_python("-c", "pass", home=home), run_tictactoe("solve", home)) for _ in range(41)]
    bare, ours = (median(use.seconds for use in uses) for uses in zip(*turns, strict=True))
    against = f"`python -c pass` {span(bare)}: {ours / bare:.1f}x"
    yield Row("`tictactoe solve`, whole process", span(ours), against)
    for work, command in (
        ("200 games on 5x5 k=4", "tournament --x minimax --o casual --size 5 --games 200 --seed 1"),
        ("the empty 5x5 k=4 board, no book", "solve --size 5 --no-book"),
        ("4 games on 9x9 k=5", "tournament --x minimax --o mcts --size 9 --games 4 --seed 1"),
        (
            "10 games on misère 5x5 k=4",
            "tournament --x minimax --o casual --size 5 --misere --games 10 --seed 1",
        ),
    ):
        peak = run_tictactoe(command, home).megabytes
        yield Row(f"Peak memory, {work}", f"{peak:.0f} MB")
