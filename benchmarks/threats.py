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

    share, seconds, found = _prove([row for row in positions if row["by_threats"] == "1"])
    met = share >= 0.98 and seconds <= unit / 100
    yield Row("Wins by threats", found, f"U/100 = {span(unit / 100)}", "98%, within U/100", met)
    share, _, found = _prove([row for row in positions if row["by_threats"] == "0"])
    yield Row("Other wins, most with a quiet move", found, "", "half", share >= 0.5)

    for size in range(6, 10):
        value, seconds = _solve(Board.empty(Rules(size, 4)), best_only=False)
        met = value.result is Result.WIN and seconds <= unit / 10
        ours, against = f"{value}, {span(seconds)}", f"U/10 = {span(unit / 10)}"
        yield Row(f"Empty {size}x{size} k=4", ours, against, "a win, within U/10", met)
    value, seconds = _solve(Board.empty(Rules(7, 5)), best_only=False)
    yield Row("Empty 7x7 k=5", f"{value}, {span(seconds)}", "", "a draw", value.is_proven)


def _prove(positions: list[dict[str, str]]) -> tuple[float, float, str]:
    """The share that are proven wins, the median time, and both in words."""
    boards = [
        Board.parse(row["board"], Rules(int(row["size"]), int(row["k"]))) for row in positions
    ]
    values, times = zip(*(_solve(board, best_only=True) for board in boards), strict=True)
    wins, seconds = sum(value.result is Result.WIN for value in values), median(times)
    share = wins / len(boards)
    return share, seconds, f"{wins} of {len(boards)} proven ({share:.0%}), median {span(seconds)}"


def _solve(board: Board, best_only: bool) -> tuple[Label, float]:
    """The worst label among the moves that the agent might play, and the time taken."""
    began = perf_counter()
    solution = Solver().solve(board, best_only=best_only)
    seconds = perf_counter() - began
    labels = [solution.labels[move] for move in solution.choices]
    return min(labels, key=lambda label: label.rank), seconds
