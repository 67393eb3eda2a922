from collections import Counter
from random import Random

import pytest

from tests.support.caches import cold_searches
from tests.support.games import cell, play, reference_labels
from tests.support.positions import every_position
from tictactoe import Outcome, Player, Rules, available_moves, make_move, new_game
from tictactoe.agents import (
    AgentError,
    AgentRegistry,
    BeginnerAgent,
    CasualAgent,
    HeuristicAgent,
    HumanAgent,
    MinimaxAgent,
    MonteCarloRolloutAgent,
    RandomAgent,
)
from tictactoe.agents.minimax import INFINITY, alpha_beta
from tictactoe.arena import run_tournament

POSITIONS = every_position(Rules())


def outcome(x, o):
    state = new_game()
    while not state.is_over:
        state = make_move(state, (x if state.next_player is Player.X else o).choose_move(state))
    return state.outcome


def answers(agent, moves, times=200):
    return Counter(str(agent.choose_move(play(moves))) for _ in range(times))


@pytest.mark.slow
def test_minimax_never_loses_in_1000_games_from_each_seat():
    minimax, random = MinimaxAgent(rng=Random(1)), RandomAgent(Random(2))
    assert Outcome.O_WINS not in {outcome(minimax, random) for _ in range(1000)}
    assert Outcome.X_WINS not in {outcome(random, minimax) for _ in range(1000)}


def test_minimax_always_draws_itself():
    minimax = MinimaxAgent(rng=Random(1))
    assert {outcome(minimax, minimax) for _ in range(200)} == {Outcome.DRAW}


@cold_searches()
def test_a_bound_in_the_cache_is_never_served_as_a_value():
    board = play("A1 B1").board
    bound = alpha_beta(board, 7, -INFINITY, -INFINITY + 1)
    assert bound < alpha_beta(board, 7, -INFINITY, INFINITY) == 3


@cold_searches()
def test_minimax_counts_its_nodes_and_cache_hits():
    agent = MinimaxAgent(rng=Random(1))
    agent.choose_move(play("A1"))
    cache = alpha_beta.cache_info()
    assert (agent.last_stats.nodes, agent.last_stats.cache_hits) == (cache.misses, cache.hits)
    assert cache.misses > cache.hits > 100
    agent.choose_move(play("A1"))
    assert (agent.last_stats.nodes, agent.last_stats.cache_hits) == (0, 1)


def test_random_never_picks_a_taken_cell():
    agent = RandomAgent(Random(1))
    assert all(agent.choose_move(state) in available_moves(state.board) for state in POSITIONS)
    assert len(answers(agent, "B2")) == 8


@pytest.mark.parametrize("name", ["heuristic", "casual", "minimax:medium"])
@pytest.mark.slow
def test_wins_are_taken_and_threats_blocked(name):
    agent = AgentRegistry().create(name, Random(1))
    for state in POSITIONS:
        labels = reference_labels(state.board)
        chosen = labels[agent.choose_move(state)]
        if "W1" in labels.values():
            assert chosen == "W1"
        elif set(labels.values()) != {"L2"}:
            assert chosen != "L2"


def test_heuristic_prefers_centre_then_corner_then_edge():
    agent = HeuristicAgent(Random(1))
    assert set(answers(agent, "")) == {"B2"}
    assert set(answers(agent, "B2")) == {"A1", "C1", "A3", "C3"}


@pytest.mark.parametrize("name", ["heuristic", "minimax:medium"])
def test_a_fork_beats_the_lesser_agents(name):
    assert {"C1", "A3"} <= set(answers(AgentRegistry().create(name, Random(1)), "A1 B2 C3"))


def test_beginner_wins_but_does_not_block():
    agent = BeginnerAgent(Random(1))
    assert set(answers(agent, "A1 A2 B1 B2")) == {"C1"}
    assert len(answers(agent, "A1 B2 B1")) == 6


@pytest.mark.parametrize("agent", [MinimaxAgent("easy", rng=Random(1)), CasualAgent(Random(1))])
def test_easier_levels_play_perfectly_60_percent_of_the_time(agent):
    assert answers(agent, "A1", 3000)["B2"] / 3000 == pytest.approx(0.6 + 0.4 / 8, abs=0.03)


def test_enough_depth_is_perfect():
    assert set(answers(MinimaxAgent(depth=6, rng=Random(1)), "A1", 20)) == {"B2"}
    assert len(answers(MinimaxAgent(depth=5, rng=Random(1)), "A1", 80)) == 8


def test_mcts_blocks_and_reports_its_rollouts():
    agent = MonteCarloRolloutAgent(rng=Random(1))
    assert set(answers(agent, "A1 B2 B1", 5)) == {"C1"}
    assert agent.last_stats.rollouts == 1998


def test_a_human_is_asked_until_the_move_is_legal():
    entries, told = iter(["", "b2", "z9", "what", "a1"]), []
    assert HumanAgent(lambda _: next(entries), told.append).choose_move(play("B2")) == cell("A1")
    assert [message.split()[2] for message in told] == ["already", "off", "not"]


@pytest.mark.parametrize(
    "build",
    [
        lambda: MinimaxAgent("brutal"),
        lambda: MinimaxAgent(depth=0),
        lambda: MonteCarloRolloutAgent(0),
    ],
)
def test_bad_settings(build):
    with pytest.raises(AgentError):
        build()


@pytest.mark.parametrize(
    ("name", "resolved"),
    [
        ("minimax", "minimax:easy,depth=3"),
        ("impossible", "minimax:hard"),
        ("MINIMAX:Hard", "minimax:hard"),
        ("minimax:depth=4", "minimax:depth=4"),
        ("mcts", "mcts:simulations=7"),
        ("mcts:simulations=9", "mcts:simulations=9"),
        ("Random", "random"),
        ("dir/Bot.py:Mine", "dir/Bot.py:Mine"),
        ("pkg.module:Hard", "pkg.module:Hard"),
    ],
)
def test_resolved_names(name, resolved):
    settings = {"minimax.difficulty": "easy", "minimax.depth": 3, "mcts.simulations": 7}
    assert AgentRegistry(settings=settings).resolve(name) == resolved
    assert AgentRegistry().resolve(resolved) == resolved


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("minmax", "Did you mean 'minimax'"),
        ("minmax:hard", "Did you mean 'minimax'"),
        ("qqq", "Choose from human"),
        ("minimax:eazy", "Did you mean 'easy'"),
        ("minimax:depth=0", "positive whole number"),
        ("mcts:simulations=1000000000", "at most 999,999,999"),
        ("mcts:depth=2", "simulations=N"),
        ("random:fast", "takes no options"),
        ("bot.py:", "not of the form bot.py"),
    ],
)
def test_bad_names(name, message):
    with pytest.raises(AgentError, match=message):
        AgentRegistry().resolve(name)


def test_registering_an_agent():
    registry = AgentRegistry()
    registry.register("mine", BeginnerAgent)
    assert isinstance(registry.create("Mine"), BeginnerAgent)
    with pytest.raises(AgentError, match="already"):
        registry.register("minimax", BeginnerAgent)


def test_a_registered_name_may_hold_an_equals_sign():
    registry = AgentRegistry()
    registry.register("My=Bot", BeginnerAgent)
    for name in ("My=Bot", "Hal=my=bot"):
        assert isinstance(registry.create(name), BeginnerAgent)
    result = run_tournament(["My=Bot", "random"], games=1, seed=1, registry=registry)
    assert result.to_dict()["pairings"][0]["forfeits"] == 0


def test_medium_does_not_see_its_own_fork():
    assert len(answers(MinimaxAgent("medium", rng=Random(1)), "A1 B1 B2 C3")) == 5


def test_mcts_never_leaves_an_immediate_win_to_chance():
    assert set(answers(MonteCarloRolloutAgent(1, Random(1)), "A1 A2 B1 B2")) == {"C1"}
