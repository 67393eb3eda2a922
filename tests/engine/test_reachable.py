from itertools import islice

from tictactoe import Player, Rules, reachable_states, replay


def test_each_position_comes_once_with_a_game_that_leads_to_it():
    rules = Rules(first=Player.O)
    states = list(reachable_states(rules))
    assert len(states) == len({state.board for state in states}) == 5478
    assert sum(state.is_over for state in states) == 958
    assert all(replay(rules, state.positions) == state for state in states)


def test_a_huge_game_is_walked_lazily_and_fewest_marks_first():
    marks = [len(state.history) for state in islice(reachable_states(Rules(9)), 84)]
    assert marks == [0] + [1] * 81 + [2] * 2
