"""What every registered agent must do, on every rule set."""

from random import Random

import pytest

from tests.support.budget import limit_search
from tests.support.games import SMALL_RULES, play, quiet_position
from tictactoe import GameOverError, Player, Position, Rules, available_moves, make_move
from tictactoe.agents import Agent, AgentRegistry, HumanAgent
from tictactoe.engine import tactics

NAMES = [*AgentRegistry().names(), "minimax:easy", "minimax:medium", "minimax:depth=4"]
RULES = [*SMALL_RULES, Rules(6, 4), Rules(9, 5, True), Rules(early_draw=True, first=Player.O)]


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    limit_search(monkeypatch, 250)


def build(name, seed):
    rng = Random(seed)
    if name == "human":
        return HumanAgent(lambda _: f"{rng.randint(1, 9)} {rng.randint(1, 9)}", lambda _: None)
    return AgentRegistry(settings={"mcts.simulations": 100}).create(name, rng)


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_legal_and_repeatable(name, rules):
    start = quiet_position(rules, min(rules.size**2, 11), Random(2))

    def finish_a_game():
        agent, state = build(name, 1), start
        assert isinstance(agent, Agent)
        while not state.is_over:
            move = agent.choose_move(state)
            assert isinstance(move, Position)
            assert move in available_moves(state.board)
            state = make_move(state, move)
        return state

    assert finish_a_game() == finish_a_game()


@pytest.mark.parametrize("name", NAMES)
def test_a_finished_game_is_refused(name):
    with pytest.raises(GameOverError):
        build(name, 1).choose_move(play("A1 A2 B1 B2 C1"))


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"human", "random", "minimax:easy"}))
def test_misere_is_understood(name):
    for seed in range(15):
        state = quiet_position(Rules(4, 3, True), 8, Random(seed))
        assert build(name, seed).choose_move(state) in tactics.playable(state)
