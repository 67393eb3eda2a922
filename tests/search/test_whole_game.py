"""The positions of one game, solved together."""

from itertools import pairwise

import pytest

from tests.support.budget import limit_search
from tests.support.games import names, play
from tictactoe.search import UNKNOWN, Result, perfect_line
from tictactoe.search.selective.threats import has_defence, win_by_threats
from tictactoe.search.whole_game import GameSolver

OPEN_THREE = "D4 C3 D5 D3 C5 E3"


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    limit_search(monkeypatch, 3_000)


def solved(game, start=0):
    """The last solution that is given for each ply."""
    return dict(GameSolver(game.rules).solutions(game, start))


@pytest.mark.parametrize(
    ("game", "start"),
    [(play(f"{OPEN_THREE} E5 F3 B3 G3", 7), 5), (play("A1 F6 B1", 6, 5, True), 0)],
    ids=["normal", "misère"],
)
def test_a_moves_label_agrees_with_the_value_of_the_next_position(game, start):
    solutions = solved(game, start)
    for ply, following in pairwise(sorted(solutions)):
        label, value = solutions[ply].labels[game.positions[ply]], solutions[following].value
        if solutions[following].labels:
            assert (label.worst, label.best) == (-value.best, -value.worst)


def test_the_moves_that_survive_are_found_when_the_move_played_loses():
    labels = solved(play(f"{OPEN_THREE} E5 F3", 7), start=6)[6].labels
    assert names(move for move in labels if labels[move].result is not Result.LOSS) == "B3 F3"


def test_a_win_by_threats_must_fit_in_the_plies_given():
    board = play(f"{OPEN_THREE} E5", 7).board
    assert (win_by_threats(board, 1), win_by_threats(board, 3).plies) == (UNKNOWN, 3)


def test_one_open_three_can_be_stopped_and_two_cannot():
    assert has_defence(play("D4 A1 E4 B1 F4", 9).board, 4)
    assert not has_defence(play("D4 A1 E4 B1 F5 C1 F6 I9 F4", 9).board, 4)


def test_a_win_of_unproven_length_is_played_out_against_the_longest_defence():
    game = play("D4 A1 E4 I1 F5 A9 F6 I9", 9)
    win = win_by_threats(game.board, 5)
    after = play(f"{names(game.positions)} F4", 9)
    line = perfect_line(game.board, after.positions[-1], win)
    end = play(names([*after.positions, *line]), 9)
    assert (win.code, len(line), end.outcome.winner) == ("W<=5", 4, game.next_player)
