from random import Random

import pytest

from tests.support.games import cell, play
from tictactoe import Player, available_moves, make_move
from tictactoe.search.rollouts import mean_score


def exact_mean(state, player):
    if state.is_over:
        return {player: 1, Player.NONE: 0.5}.get(state.outcome.winner, 0)
    moves = available_moves(state.board)
    return sum(exact_mean(make_move(state, move), player) for move in moves) / len(moves)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    ("moves", "move"), [("A1 B1", "B2"), ("B2 A1 C3", "A2"), ("A1 A2 B1 B2", "C1")]
)
def test_rollouts_average_what_random_games_do(moves, move, misere):
    state = play(moves, misere=misere)
    expected = exact_mean(make_move(state, cell(move)), state.next_player)
    assert mean_score(state.board, cell(move), 20_000, Random(1)) == pytest.approx(
        expected, abs=0.012
    )


def test_a_draw_scores_a_half():
    assert mean_score(play("B2 A1 C3 C1 B1 B3 A2 C2").board, cell("A3"), 10, Random(1)) == 0.5
