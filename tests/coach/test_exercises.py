from random import Random

import pytest

from tests.support.games import names, play
from tictactoe import GameError, Player, Rules
from tictactoe.coach import exercises
from tictactoe.coach.exercises import make_puzzle, own_mistakes
from tictactoe.search import Result, bounded, solve


def test_most_repeated_first_with_mirror_images_as_one():
    games = [
        (play("A1 B1"), [Player.O]),
        (play("C3 A2"), [Player.O]),
        (play("A3 A1", first=Player.O), [Player.X]),
        (play("B2 B1"), [Player.O]),
        (play("B1 A3"), [Player.X]),
    ]
    found = [(names(each.state.positions), each.times) for each in own_mistakes(games)]
    assert found == [("A3", 3), ("B2", 1)]


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(misere=True), Rules(4), Rules(5), Rules(7)], ids=str
)
@pytest.mark.parametrize("number", [1, 3])
def test_a_puzzle_is_a_win_that_can_be_missed(rules, number, monkeypatch):
    monkeypatch.setattr(bounded, "NODE_BUDGET", 2_000)
    puzzle = make_puzzle(rules, number, Random(1))
    solution = solve(puzzle.state.board)
    assert solution.value == puzzle.goal
    assert puzzle.goal.result is Result.WIN
    assert any(label.result is not Result.WIN for label in solution.labels.values())


def test_no_puzzle_to_be_had(monkeypatch):
    monkeypatch.setattr(exercises, "_GAMES_FOR_ANY_PUZZLE", 1)
    with pytest.raises(GameError, match="smaller --k"):
        make_puzzle(Rules(7, 7, True), 1, Random(1))
