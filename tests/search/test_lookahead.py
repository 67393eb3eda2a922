"""Play where nothing is proven."""

from collections import Counter, defaultdict
from itertools import combinations
from random import Random

import pytest

from tests.support.budget import limit_search
from tests.support.games import cell, names, play, sensible_position
from tictactoe import Player, Position, Rules
from tictactoe.engine.geometry import all_lines
from tictactoe.engine.player import SIDES
from tictactoe.search import DRAW, Result, solve
from tictactoe.search.budget import Budget
from tictactoe.search.plans import choose_move, run_plan
from tictactoe.search.potential import likeliest_first
from tictactoe.search.threats.counters import counters_for
from tictactoe.search.threats.lookahead import Evaluation, Lookahead
from tictactoe.search.threats.threat_search import ThreatRoot, ThreatSearch

BUDGET = 15_000


@pytest.fixture(autouse=True)
def smaller_budget(monkeypatch):
    limit_search(monkeypatch, BUDGET)


@pytest.mark.parametrize("rules", [Rules(6, 4), Rules(9, 5), Rules(9, 9)], ids=str)
def test_the_evaluation_is_as_its_docstring_says(rules):
    board = sensible_position(rules, 12, Random(1)).board
    lacking, expected = defaultdict(Counter), 0
    for line in all_lines(rules.size, rules.k):
        if all(board.cells[index] is not Player.O for index in line):
            gaps = [index for index in line if board.cells[index] is Player.NONE]
            expected += 2 ** (rules.k - len(gaps)) if len(gaps) > 4 else 0
            for index in gaps:
                lacking[index, line.step][len(gaps)] += 1
    for index in range(rules.size**2):
        promises = [
            4 if lines[2] else 3 if lines[3] > 1 else 1 if lines[3] or lines[4] > 1 else 0
            for (at, _), lines in lacking.items()
            if at == index
        ]
        expected += sum(promise**2 for promise in promises)
        expected += 5 * sum(one * other for one, other in combinations(promises, 2))
    x, o = (counters_for(rules.size, rules.k).marks(board, side) for side in SIDES)
    assert Evaluation(rules.size, rules.k).chances(x, o) == expected


@pytest.mark.parametrize("moves", ["", "E5", "E5 F5"])
@pytest.mark.slow
def test_no_one_line_is_always_played(moves):
    """Mirror images do not count: a line that beats one beats the other."""
    board = play(moves, 9).board
    choices = solve(board, best_only=True).choices
    assert len({board.place(move, board.to_move).canonical_text for move in choices}) > 1


def knowing_a_draw(board, move):
    known = {move.to_index(board.size): DRAW}
    return run_plan(choose_move, board, known, Budget(BUDGET), best_only=True)


def test_a_proven_draw_does_not_put_it_off_trying_to_win():
    board, corner = play("D4 A1 D3 G1", 7).board, cell("G7")
    solution = knowing_a_draw(board, corner)
    assert solution.value.worst >= 0
    assert corner not in solution.choices


def test_a_proven_draw_is_taken_when_behind():
    board, corner = play("D4 A1 D3", 7).board, cell("G7")
    assert knowing_a_draw(board, corner).choices == (corner,)


@pytest.mark.slow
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
    assert 0.5 * BUDGET < solution.stats.nodes < 1.3 * BUDGET
    assert Position(0, 0) not in solution.best


def test_a_favourite_that_turns_out_to_lose_is_dropped():
    def favourites(losing):
        board = play("E5 G5 E4", 9).board
        search = ThreatSearch(board.rules)
        lookahead = Lookahead(ThreatRoot(board, search))
        outlooks = []
        with search.meter.allowing(5_000):
            outlooks.extend(lookahead.outlooks(likeliest_first(board)[:5], losing.__contains__))
        return set(outlooks[-1].moves)

    liked = favourites(losing=set())
    assert favourites(losing=liked).isdisjoint(liked)


def test_a_side_that_is_behind_splits_an_open_two():
    choices = solve(play("F6 E3 D6", 9).board, best_only=True).choices
    assert choices == (cell("E6"),)
