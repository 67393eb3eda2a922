"""The table of challenges, and the truth of its advice."""

from itertools import combinations
from random import Random

import pytest

from tests.support.games import cell, names, play
from tictactoe import Outcome, Player, Position, Rules, available_moves, make_move, new_game
from tictactoe.agents import AgentRegistry
from tictactoe.agents.levels import ladder
from tictactoe.coach.challenges import CHALLENGES, ChallengeProgress
from tictactoe.engine import tactics
from tictactoe.rendering.text import wrap
from tictactoe.search import solve


def value(state):
    """For the side to move: 1 a win, 0 a draw, -1 a loss."""
    return solve(state.board).value.worst


def safe(state):
    return {move for move, label in solve(state.board).labels.items() if label.worst >= 0}


def cells(text):
    return set(map(cell, text.split()))


def replies(state):
    return [make_move(state, move) for move in available_moves(state.board)]


def test_each_is_a_different_game_against_a_level_of_its_board():
    for each in CHALLENGES:
        assert each.opponent in map(AgentRegistry().resolve, ladder(each.rules))
        assert len(wrap(each.idea, 78)) <= 2
    for one, other in combinations(CHALLENGES, 2):
        assert one.title != other.title
        assert not one.fits(other.opponent, other.rules, other.side)


def test_the_next_one_skips_what_is_done_and_goes_round():
    first, second, third, *_, last = CHALLENGES
    progress = ChallengeProgress(frozenset({first, third}))
    assert progress.next() == progress.next(after=last) == second
    assert progress.next(after=second) == CHALLENGES[3]
    assert ChallengeProgress(frozenset(CHALLENGES)).next() is None


def test_a_corner_wins_unless_o_takes_the_centre():
    assert safe(play("A1")) == cells("B2")


def test_the_centre_holds_when_starting():
    assert cell("B2") in safe(play(""))


def test_going_second():
    for state in replies(play("")):
        wanted = cells("A1 C1 A3 C3") if names(state.positions) == "B2" else cells("B2")
        assert wanted <= safe(state)
    assert safe(play("A1 B2 C3")) == cells("B1 A2 C2 B3")


def test_an_open_two_from_the_middle_is_always_there_and_always_wins():
    for state in replies(play("B2", 4, 3)):
        open_twos = [after for after in replies(state) if len(tactics.blocks(after)) >= 2]
        assert open_twos
        assert all(value(after) == -1 for after in open_twos)


def test_the_mirror_never_loses_at_misere():
    def mirror(state):
        assert state.outcome is not Outcome.O_WINS
        for after in [] if state.is_over else replies(state):
            if not after.is_over:
                last = after.positions[-1]
                mirror(make_move(after, Position(2 - last.row, 2 - last.col)))

    assert safe(play("", misere=True)) == cells("B2")
    mirror(play("B2", misere=True))


def test_an_open_three_wins_on_5x5():
    assert value(play("C3 A1 B3 E5 D3", 5, 4)) == -1


def test_the_first_defence_on_5x5():
    for state in replies(new_game(Rules(5, 4))):
        wanted = cells("B2 D2 B4 D4") if names(state.positions) == "C3" else cells("C3")
        assert wanted <= safe(state)


def test_c3_wins_on_6x6():
    assert solve(play("", 6, 4).board).labels[cell("C3")].worst == 1


@pytest.mark.parametrize("moves", ["D5 A1 E5 I1 F5 A9 G5", "D5 A1 E5 I1 F3 A9 F4 I9 F5"])
def test_an_open_four_and_two_open_threes_win_on_9x9(moves):
    assert solve(play(moves, 9).board, horizon=6).value.best == -1


def test_club_answers_an_open_three_and_expert_sees_two_coming():
    for level, moves, plies in (
        ("club", "D5 A1 E5 I1 F5", 3),
        ("expert", "D5 A1 E5 I1 F3 A9 F4", 5),
    ):
        state = play(moves, 9)
        assert state.next_player is Player.O
        for seed in range(3):
            after = make_move(state, AgentRegistry().create(level, Random(seed)).choose_move(state))
            assert solve(after.board, horizon=plies).value.worst < 1
