from random import Random

import pytest

from tests.support.budget import limit_search
from tests.support.games import cell, play
from tictactoe import GameError, Rules, available_moves, make_move
from tictactoe.coach import exercises
from tictactoe.coach.analysis import hint
from tictactoe.coach.exercises import Exercise, make_puzzle, mark, top_level
from tictactoe.search import DRAW, UNKNOWN, Label, Result
from tictactoe.search.budget import DEFAULT_BUDGET


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    limit_search(monkeypatch, 10_000)


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(misere=True), Rules(4), Rules(5), Rules(7)], ids=str
)
@pytest.mark.parametrize("level", [1, 2])
def test_a_puzzle_can_be_missed_and_is_won_in_time_against_the_best_defence(rules, level):
    puzzle = make_puzzle(rules, level, Random(1))
    state = puzzle.state
    assert puzzle.goal.is_exact
    assert not all(mark(puzzle, state, move).is_right for move in available_moves(state.board))
    while not state.is_over:
        attempt = mark(puzzle, state, move := hint(state).reason.move)
        assert attempt.is_right
        state = make_move(state, move)
        state = make_move(state, attempt.reply.move) if attempt.reply else state
    assert state.outcome.winner is puzzle.state.next_player
    assert puzzle.plies_left(state) == 0


def test_each_level_is_a_move_a_side_longer():
    levels = range(1, top_level(Rules(9)) + 1)
    assert [make_puzzle(Rules(9), level, Random(1)).goal.plies for level in levels] == [3, 5, 7]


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


def test_no_puzzle_to_be_had(monkeypatch):
    monkeypatch.setattr(exercises, "_GAMES_FOR_ANY_PUZZLE", 1)
    with pytest.raises(GameError, match="smaller --k"):
        make_puzzle(Rules(7, 7, True), 1, Random(1))


def test_a_defence_has_to_stand_up_to_the_computer(monkeypatch):
    limit_search(monkeypatch, DEFAULT_BUDGET)
    state = play("E5 D4 A1 E6 I9 F5", size=9)
    exercise = Exercise(state, UNKNOWN, times=1)
    attempt = mark(exercise, state, cell("B1"))
    assert not attempt.is_right and attempt.judgement.reason.label.result is Result.LOSS
    assert mark(exercise, state, hint(state).reason.move).is_right
