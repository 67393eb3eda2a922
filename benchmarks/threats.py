"""Forced wins on the large boards: how many the hard agent's search proves, and how soon."""

import csv
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import peers
from benchmarks.measure import Row, span
from tictactoe import Board, Rules
from tictactoe.search import Label, Result, Solver


def rows(forced_wins: Path) -> Iterator[Row]:
    unit = peers.unit_seconds()
    with forced_wins.open() as file:
        positions = list(csv.DictReader(file, delimiter="\t"))

    against = f"U = {span(unit)}"
    for work, by_threats in (("Wins by threats", "1"), ("Other wins, most with a quiet move", "0")):
        yield Row(
            work, _prove([row for row in positions if row["by_threats"] == by_threats]), against
        )
    for size, k in ((6, 4), (7, 4), (8, 4), (9, 4), (7, 5)):
        value, seconds = _solve(Board.empty(Rules(size, k)), best_only=False)
        yield Row(f"Empty {size}x{size} k={k}", f"{value}, {span(seconds)}", against)


def _prove(positions: list[dict[str, str]]) -> str:
    """How many are proven wins, and the median time."""
    boards = [
        Board.parse(row["board"], Rules(int(row["size"]), int(row["k"]))) for row in positions
    ]
    values, times = zip(*(_solve(board, best_only=True) for board in boards), strict=True)
    wins, seconds = sum(value.result is Result.WIN for value in values), median(times)
    share = wins / len(boards)
    return f"{wins} of {len(boards)} proven ({share:.0%}), median {span(seconds)}"


def _solve(board: Board, best_only: bool) -> tuple[Label, float]:
    """The worst label among the moves that the agent might play, and the time taken."""
    began = perf_counter()
    solution = Solver().solve(board, best_only=best_only)
    seconds = perf_counter() - began
    labels = [solution.labels[move] for move in solution.choices]
    return min(labels, key=lambda label: label.rank), seconds
