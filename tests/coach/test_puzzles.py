from random import Random

import pytest

from tests.support.budget import limit_search
from tictactoe import GameError, Rules, available_moves, make_move
from tictactoe.coach import puzzles
from tictactoe.coach.analysis import hint
from tictactoe.coach.exercises import mark
from tictactoe.coach.puzzles import make_puzzle, top_level
from tictactoe.coach.reasons import SIGHT
from tictactoe.search import DRAW, Result, solve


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


def test_no_puzzle_to_be_had(monkeypatch):
    monkeypatch.setattr(puzzles, "_POSITIONS_TIMES_SIZE", 7)
    with pytest.raises(GameError, match="smaller --k"):
        make_puzzle(Rules(7, 7, True), 1, Random(1))


@pytest.mark.parametrize("rules", [Rules(), Rules(misere=True), Rules(4), Rules(5)], ids=str)
@pytest.mark.parametrize("level", [1, 2])
def test_on_a_solved_board_a_defence_is_fair_and_is_marked_as_the_solver_says(rules, level):
    puzzle = make_puzzle(rules, level, Random(1), defend=True)
    labels = solve(puzzle.state.board).labels
    losses = [label.plies for label in labels.values() if label.result is Result.LOSS]
    assert puzzle.goal == solve(puzzle.state.board).value == DRAW
    assert len(losses) >= len(labels) / 2 and 2 < max(losses) <= SIGHT
    for move, label in labels.items():
        assert mark(puzzle, puzzle.state, move).is_right == (label == DRAW)


def test_on_a_large_board_a_defence_has_an_answer_and_every_other_move_loses_within_sight():
    puzzle = make_puzzle(Rules(6), 1, Random(1), defend=True)
    attempts = [mark(puzzle, puzzle.state, move) for move in available_moves(puzzle.state.board)]
    wrong = [attempt.judgement.reason.label for attempt in attempts if not attempt.is_right]
    assert not puzzle.is_played_out and len(attempts) / 2 <= len(wrong) < len(attempts)
    assert all(label.result is Result.LOSS and label.plies <= SIGHT for label in wrong)


def test_a_board_with_no_draws_to_hold_gets_an_attack():
    assert make_puzzle(Rules(4, 3), 1, Random(1), defend=True).is_played_out
