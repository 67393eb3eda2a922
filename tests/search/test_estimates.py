"""Estimates and candidates, where nothing is proven."""

from dataclasses import replace
from random import Random

import pytest

from tests.support.budget import limit_search
from tests.support.games import cell, names, play, sensible_position
from tictactoe import Board, Player, Position, Rules
from tictactoe.engine.geometry import symmetries
from tictactoe.engine.tactics import completing_cells
from tictactoe.search import DRAW, Label, Result, Solver, solve
from tictactoe.search.selective import fit_weights
from tictactoe.search.selective.estimate import fitted_weights
from tictactoe.search.selective.search import Search
from tictactoe.search.selective.shapes import COMPLETES

BUDGET = 3_000


@pytest.fixture(autouse=True)
def smaller_budget(monkeypatch):
    limit_search(monkeypatch, BUDGET)


@pytest.mark.parametrize("rules", [Rules(6, 3), Rules(7, 4), Rules(9, 5), Rules(9, 9)], ids=str)
def test_the_shapes_are_kept_up_to_date_and_count_the_threats_that_a_mark_makes(rules):
    game, reader = sensible_position(rules, 30, Random(1)), Search(rules).reader
    board, shapes = Board.empty(rules), reader.read(Board.empty(rules).text)
    for move in game.positions:
        board = board.place(move, board.to_move)
        shapes = reader.update(shapes, board.text, move.to_index(rules.size))
    assert shapes == reader.read(board.text)
    for player, threats in zip((Player.X, Player.O), reader.unpack(shapes, 0)[:2], strict=True):
        standing = completing_cells(board, player)
        for move in board.empty_positions:
            count = threats[move.to_index(rules.size)]
            assert (count >= COMPLETES) == (move in standing)
            if not standing:
                assert count == len(completing_cells(board.place(move, player), player))


def test_every_symmetry_and_either_colour_get_the_same_answer():
    board = play("E5 G4 E4 D6 C3", 9).board
    swapped = tuple(mark if mark is Player.NONE else mark.opponent for mark in board.cells)
    twins = [Board(tuple(board.cells[at] for at in order), board.rules) for order in symmetries(9)]
    twins.append(Board(swapped, replace(board.rules, first=Player.O)))
    answers = {
        tuple((twin.place(c.move, twin.to_move).canonical_text, c.estimate) for c in candidates[:1])
        + tuple(candidate.estimate for candidate in candidates)
        for twin in twins
        if (candidates := solve(twin).candidates)
    }
    assert len(answers) == 1


def test_a_side_with_more_open_twos_stands_better():
    ahead, level = (solve(play(moves, 9).board) for moves in ("E5 A1 E4 A9", "E5 E4 A1 F5"))
    assert 0 < level.estimate < 0.5 < ahead.estimate


@pytest.mark.parametrize("rules", [(9, 6), (7, 5, True)], ids=str)
def test_rules_that_were_not_fitted_have_candidates_but_no_estimate(rules):
    solution = solve(play("D4 C3", *rules).board)
    assert solution.estimate is None
    assert [candidate.estimate for candidate in solution.candidates] == [None] * 3


def test_a_proven_result_is_an_exact_estimate():
    estimates = [solve(play(moves).board).estimate for moves in ("", "A1 B1", "A1 B1 B2")]
    assert estimates == [0.5, 1, 0]
    assert solve(play("A1 A2 B1 B2 C1").board).estimate == 0


@pytest.mark.parametrize("moves", ["", "E5 G4 E4", "D4 A1 E4 A9 F4", "D4 A1 E4 I1 F5 A9 F6 I9"])
def test_candidates_come_best_first_and_the_first_is_the_computers_move(moves):
    board = play(moves, 9).board
    solution = solve(board)
    ranks = [candidate.label.rank for candidate in solution.candidates]
    estimates = [candidate.estimate for candidate in solution.candidates]
    assert ranks == sorted((label.rank for label in solution.labels.values()), reverse=True)[:3]
    assert estimates == sorted(estimates, reverse=True)
    assert estimates[0] == solution.estimate
    assert solution.candidates[0].move in solve(board, best_only=True).choices


def test_no_one_opening_is_always_played():
    """Mirror images do not count: a line that beats one beats the other."""
    board = play("", 9).board
    choices = Solver(20_000).solve(board, best_only=True).choices
    assert len({board.place(move, board.to_move).canonical_text for move in choices}) > 1


def test_a_move_that_is_proven_better_overrules_the_guess():
    solution, corner = solve(play("D4 A1 D3", 7).board), cell("G7")
    assert corner not in solution.choices
    wiser = solution.knowing({corner: DRAW})
    assert (wiser.choices, wiser.overruled) == ((corner,), solution.ranking[0])
    assert solution.knowing({corner: Label(Result.LOSS, 8)}).overruled is None


@pytest.mark.parametrize(
    ("moves", "size", "blocks"),
    [("A1 B1 B2 C3 A2", 3, "C2 A3"), ("B5 A1 C5 A2 D5 I9 E5", 9, "A5 F5")],
)
def test_it_blocks_when_every_move_loses_at_once(moves, size, blocks):
    assert names(solve(play(moves, size).board, best_only=True).choices) == blocks


def test_the_budget_is_kept_and_goes_where_the_danger_is():
    calm, forced, tense = (
        Solver(10_000).solve(play(moves, 9).board, best_only=True)
        for moves in ("A1 A2 I9 I8", "E5 E6 E4 D5 E3 D4 E2", "E5 B2 E4")
    )
    assert forced.stats.nodes < 1_000 < calm.stats.nodes < tense.stats.nodes < 1.3 * 10_000
    assert Position(0, 0) not in tense.best


def test_fitting_is_repeatable_and_learns_that_a_better_shape_is_worth_more(monkeypatch, tmp_path):
    monkeypatch.setattr(fit_weights, "_NODES", 60)
    games = [[fit_weights.play(fitted_weights(), 9, seed) for seed in range(6)] for _ in range(2)]
    assert games[0] == games[1]
    worth = dict(fit_weights.fit([sample for game in games[0] for sample in game], Random(1)))
    open_three, empty_line = worth["222"], worth["4"]
    assert open_three.building > empty_line.building
    assert open_three.loss_moving < empty_line.loss_moving


def test_two_lines_that_lack_the_same_cell_are_one_threat():
    reader = Search(Rules(9, 5)).reader
    threats = reader.unpack(reader.read("XX.X.X..." + "." * 72), 0)[0]
    assert list(threats[:7]) == [0, 0, 1, 0, 1, 0, 0]
