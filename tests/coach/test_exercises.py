import pytest

from tests.support.budget import limit_search
from tests.support.games import cell, play
from tictactoe import Player, available_moves
from tictactoe.coach.analysis import hint
from tictactoe.coach.exercises import Exercise, find_blunders, mark
from tictactoe.search import DRAW, UNKNOWN, Label, Result
from tictactoe.search.budget import DEFAULT_BUDGET


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    limit_search(monkeypatch, 10_000)


def test_a_slower_win_is_too_late_for_a_puzzle_but_will_do_for_your_own_position():
    state, slower = play("A1 B1 A2 C1"), cell("B2")
    assert not mark(Exercise(state, Label.from_code("W1")), state, slower).is_right
    assert mark(Exercise(state, Label.from_code("W1"), times=1), state, slower).is_right


@pytest.mark.parametrize(
    ("state", "goal", "right", "wrong"),
    [(play("B2"), DRAW, "A1 C3", "B1"), (play("D4 C3 D5 D3 C5 E3", 7), UNKNOWN, "B3 F3", "A3 E5")],
)
def test_any_move_that_holds_is_right(state, goal, right, wrong):
    moves = f"{right} {wrong}".split()
    exercise = Exercise(state, goal, times=1)
    assert [move for move in moves if mark(exercise, state, cell(move)).is_right] == right.split()


def test_a_defence_has_to_stand_up_to_the_computer(monkeypatch):
    limit_search(monkeypatch, DEFAULT_BUDGET)
    state = play("E5 D4 A1 E6 I9 F5", size=9)
    exercise = Exercise(state, UNKNOWN, times=1)
    attempt = mark(exercise, state, cell("B1"))
    assert not attempt.is_right and attempt.judgement.reason.label.result is Result.LOSS
    assert mark(exercise, state, hint(state).reason.move).is_right


def test_repeating_an_overlooked_win_is_wrong_although_it_still_wins():
    state, slower = play("A1 B1 A2 C1"), cell("B2")
    exercise = Exercise(state, Label.from_code("W1"), 1, played=slower, mistake="missed a win")
    right = [move for move in available_moves(state.board) if mark(exercise, state, move).is_right]
    assert right == [cell("A3")]


def test_in_a_lost_position_the_answer_must_deal_with_the_pattern(monkeypatch):
    limit_search(monkeypatch, DEFAULT_BUDGET)
    moves = "D4 E5 D3 D6 C4 F4 E3 G3 C7 C5 D5 A3 B4 A4 B3 A6 E6 F7 A2"
    game = play(moves, 7)
    ply, goal, name, _ = next(each for each in find_blunders(game, [Player.O]) if each.ply == 15)
    assert (goal.result, name) == (Result.LOSS, "ignored an open three")
    state = play(" ".join(moves.split()[:ply]), 7)
    exercise = Exercise(state, goal, 1, played=cell("A6"), mistake=name)
    attempts = {move: mark(exercise, state, cell(move)) for move in ("A6", "C3", "A2", "E6")}
    assert [move for move, attempt in attempts.items() if attempt.is_right] == ["A2", "E6"]
