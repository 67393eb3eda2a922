"""The levels: what each one sees, where it plays, and which boards offer it."""

from random import Random

import pytest

from tests.support.budget import limit_search
from tests.support.games import cell, play, quiet_position, reference_labels
from tictactoe import Rules, make_move, new_game
from tictactoe.agents import AgentRegistry
from tictactoe.agents.levels import LEVELS, ladder
from tictactoe.arena import run_tournament

# X has E5 F5 G5, with both ends open.
OPEN_THREE = "E5 E4 F5 F4 G5"
# X's E5 would make two open threes: C5 D5 E5, and E3 E4 E5.
TWO_OPEN_TWOS = "C5 A9 D5 I9 E3 I1 E4"


def answers(name, state, times=20):
    agent = AgentRegistry().create(name, Random(1))
    return {str(agent.choose_move(state)) for _ in range(times)}


def distance_to_a_mark(move, moves):
    marks = map(cell, moves.split())
    return min(max(abs(move.row - mark.row), abs(move.col - mark.col)) for mark in marks)


@pytest.mark.parametrize("name", ["club", "expert"])
@pytest.mark.slow
def test_an_open_three_is_blocked(name):
    assert answers(name, play(OPEN_THREE, 9)) == {"D5", "H5"}


@pytest.mark.parametrize("name", ["club", "expert"])
@pytest.mark.slow
def test_a_lost_side_still_blocks_a_four(name):
    assert answers(name, play(f"{OPEN_THREE} A1 D5", 9)) <= {"C5", "H5"}


@pytest.mark.parametrize("name", ["club", "expert"])
@pytest.mark.slow
def test_two_open_threes_are_answered_near_the_marks(name):
    state = play(f"{TWO_OPEN_TWOS} A1 E5", 9)
    moves = answers(name, state, 40)
    assert all(distance_to_a_mark(cell(move), "C5 D5 E5 E4 E3") <= 2 for move in moves)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(("name", "sight"), [("club", 4), ("expert", 6)])
def test_endings_within_sight_are_never_missed(name, sight, misere):
    agent, decided = AgentRegistry().create(name, Random(1)), 0
    for seed in range(25):
        state = quiet_position(Rules(4, 3, misere), 7, Random(seed))
        labels = reference_labels(state.board)
        seen = {code for code in labels.values() if code != "D" and int(code[1:]) <= sight}
        chosen = labels[agent.choose_move(state)]
        if wins := [code for code in seen if code[0] == "W"]:
            assert chosen == min(wins)
        elif set(labels.values()) - seen:
            assert chosen not in seen
        decided += bool(seen)
    assert decided > 10


@pytest.mark.slow
def test_only_expert_sees_two_open_threes_coming():
    state = play(TWO_OPEN_TWOS, 9)
    judge = AgentRegistry().create("expert", Random(1))

    def loses(move):
        """Tell whether X wins within 5 plies of `move`, with expert playing both sides."""
        after = make_move(state, cell(move))
        for _ in range(5):
            if not after.is_over:
                after = make_move(after, judge.choose_move(after))
        return after.is_over

    assert any(map(loses, sorted(answers("club", state, 10))))
    assert not any(map(loses, sorted(answers("expert", state, 10))))


def test_the_search_is_reported():
    agent = AgentRegistry().create("expert", Random(1))
    agent.choose_move(play(OPEN_THREE, 9))
    assert agent.last_stats.nodes > 0


@pytest.mark.slow
def test_expert_outscores_club():
    result = run_tournament(["expert", "club"], 15, seed=1, rules=Rules(6, 4))
    expert = result.standing(result.pairings[0].x)
    assert expert.wins > 1.5 * expert.losses


@pytest.mark.parametrize("name", ["beginner", "casual"])
@pytest.mark.slow
def test_random_moves_stay_near_the_marks_on_a_large_board(name, monkeypatch):
    limit_search(monkeypatch, 250)
    moves = answers(name, play(OPEN_THREE, 9), 40)
    assert len(moves) > 5
    assert {distance_to_a_mark(cell(move), OPEN_THREE) for move in moves} == {1}


def test_a_random_first_move_on_a_large_board_is_near_the_centre():
    assert answers("beginner", play("", 9), 100) == {c + r for c in "DEF" for r in "456"}


def test_random_moves_go_anywhere_up_to_5x5():
    assert len(answers("beginner", play("A1", 5), 300)) == 24


def test_a_seeded_game_on_a_small_board_is_as_released():
    rng, state, moves = Random(0), new_game(Rules(5, 3)), []
    agents = [AgentRegistry().create(name, rng) for name in ("beginner", "casual")]
    while not state.is_over:
        moves.append(agents[len(moves) % 2].choose_move(state))
        state = make_move(state, moves[-1])
    assert " ".join(map(str, moves)) == "C3 E3 B1 E4 A4 E5"


@pytest.mark.parametrize("rules", [(5, 4), (6, 4), (7, 5), (9, 5), (5, 3, True)], ids=str)
def test_a_board_with_long_combinations_has_every_level(rules):
    assert ladder(Rules(*rules)) == LEVELS


@pytest.mark.parametrize("rules", [(3,), (4, 4), (4, 3, True), (5, 5), (6, 5), (9, 3), (9, 6)])
def test_any_other_board_has_three_levels(rules):
    assert ladder(Rules(*rules)) == ("beginner", "casual", "impossible")


def test_the_menu_leads_with_the_levels_and_lists_each_agent_once():
    registry = AgentRegistry()
    menu = list(registry.opponents())
    assert tuple(menu[: len(LEVELS)]) == LEVELS
    assert len(set(map(registry.resolve, menu))) == len(menu)
