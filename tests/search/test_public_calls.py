"""What a program that calls the solver or the coach can rely on."""

import pytest

from tests.support.games import cell, play
from tictactoe import Board, Rules, new_game
from tictactoe.agents import MinimaxAgent
from tictactoe.coach import analyze
from tictactoe.search import (
    DRAW,
    Solver,
    cancellable,
    clear_caches,
    is_exact,
    perfect_line,
    solve,
)

STATE = play("A1 B2")
LARGE = play("C3", 7)


def test_a_solution_says_whether_every_label_is_proven():
    assert solve(STATE.board).is_complete
    assert not solve(STATE.board, horizon=1).is_complete


def test_a_solution_says_whether_it_came_from_a_book():
    solver, board = Solver(), Board.empty(Rules(5, 4))
    assert [solver.solve(board).from_book for _ in range(2)] == [True, True]
    assert not solver.solve(STATE.board).from_book


def test_a_game_state_stands_for_its_board():
    assert solve(STATE).labels == solve(STATE.board).labels
    assert (is_exact(STATE), is_exact(LARGE)) == (True, False)
    line = perfect_line(STATE, cell("C3"), DRAW)
    assert line == perfect_line(STATE.board, cell("C3"), DRAW) != ()


def cancel_with(is_cancelled):
    with cancellable(is_cancelled):
        pass


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: solve("X..|...|..."), "Board.parse"),
        (lambda: solve([["X", ".", "."]] * 3), "Board.parse"),
        (lambda: solve(None), "Board.parse"),
        (lambda: solve(STATE.board, horizon="2"), "horizon must be a whole number"),
        (lambda: solve(LARGE.board, known={"A1": DRAW}), "Position"),
        (lambda: solve(LARGE.board, known={cell("A1"): "D"}), "Label"),
        (lambda: solve(LARGE.board, known=[cell("A1")]), "dict"),
        (lambda: Solver("large"), "budget must be a whole number"),
        (lambda: is_exact(Rules()), "Board"),
        (lambda: perfect_line("X..|...|...", cell("C3"), DRAW), "Board.parse"),
        (lambda: perfect_line(STATE.board, "C3", DRAW), "Position.parse"),
        (lambda: perfect_line(STATE.board, cell("C3"), "D"), "Label"),
        (lambda: perfect_line(STATE.board, cell("C3"), DRAW, ["B1"]), "Position.parse"),
        (lambda: solve(STATE.board).keeps_result("C3"), "Position.parse"),
        (lambda: solve(STATE.board).is_blunder("C3"), "Position.parse"),
        (lambda: solve(STATE.board).misses_win("C3"), "Position.parse"),
        (lambda: solve(STATE.board).is_inexact("C3"), "Position.parse"),
        (lambda: cancel_with(True), "function"),
        (lambda: analyze(STATE.board), "parse_moves"),
        (lambda: analyze("A1 B2"), "parse_moves"),
    ],
)
def test_a_wrong_type_is_told_what_to_pass(call, advice):
    with pytest.raises(TypeError, match=advice):
        call()


@pytest.mark.parametrize("rules", [Rules(), Rules(4, 3)], ids=str)
def test_clearing_the_caches_makes_the_agents_next_search_cold(rules):
    agent, work = MinimaxAgent(), []
    for _ in range(2):
        clear_caches()
        agent.choose_move(new_game(rules))
        work.append(agent.last_stats)
    assert work[0] == work[1]
    assert work[0].nodes > 0
