"""Play where nothing is proven."""

from random import Random

import pytest

from tests.support.games import cell, names, play, sensible_position
from tictactoe import Player, Position, Rules
from tictactoe.engine.geometry import all_lines
from tictactoe.search import DRAW, Result, bounded, solve
from tictactoe.search.counters import counters_for
from tictactoe.search.estimate import likeliest_first
from tictactoe.search.lookahead import line_worth


@pytest.fixture(autouse=True)
def smaller_budget(monkeypatch):
    monkeypatch.setattr(bounded, "NODE_BUDGET", 15_000)


@pytest.mark.parametrize("rules", [Rules(6, 4), Rules(9, 5), Rules(9, 9)], ids=str)
def test_the_evaluation_counts_each_open_line(rules):
    board, counters = (
        sensible_position(rules, 12, Random(1)).board,
        counters_for(rules.size, rules.k),
    )
    lines = [[board.cells[index] for index in line] for line in all_lines(rules.size, rules.k)]
    expected = sum((2 * line.count(Player.X) + 1) ** 2 for line in lines if Player.O not in line)
    x, o = counters.marks(board, Player.X), counters.marks(board, Player.O)
    assert line_worth(counters, x, o) == expected


@pytest.mark.parametrize("moves", ["", "E5 F5", "E5 F4"])
def test_no_one_line_is_always_played(moves):
    """Mirror images do not count: a line that beats one beats the other."""
    board = play(moves, 9).board
    choices = solve(board, best_only=True).choices
    assert len({board.place(move, board.to_move).canonical_text for move in choices}) > 1


def test_a_proven_draw_does_not_put_it_off_trying_to_win():
    board, corner = play("D4 A1 D3 G1", 7).board, cell("G7")
    solution = solve(board, best_only=True, known={corner: DRAW})
    assert solution.value.worst >= 0
    assert corner not in solution.choices


def test_a_proven_draw_is_taken_when_behind():
    board, corner = play("D4 A1 D3", 7).board, cell("G7")
    assert solve(board, best_only=True, known={corner: DRAW}).choices == (corner,)


def test_a_choice_is_checked_for_the_opponents_threats():
    board = play("E4 C5 E5 E6 F5 D5 F4 G6 D6", 9).board
    labels, choices = solve(board).labels, solve(board, best_only=True).choices
    assert labels[Position.from_index(likeliest_first(board)[0], 9)].result is Result.LOSS
    assert all(labels[move].result is not Result.LOSS for move in choices)


@pytest.mark.parametrize(
    ("moves", "size", "blocks"),
    [("A1 B1 B2 C3 A2", 3, "C2 A3"), ("B5 A1 C5 A2 D5 I9 E5", 9, "A5 F5")],
)
def test_it_blocks_when_every_move_loses_at_once(moves, size, blocks):
    assert names(solve(play(moves, size).board, best_only=True).choices) == blocks


def test_the_budget_is_kept():
    solution = solve(play("E5 D4", 9).board)
    assert 0.5 * bounded.NODE_BUDGET < solution.stats.nodes < 1.3 * bounded.NODE_BUDGET
    assert Position(0, 0) not in solution.best
