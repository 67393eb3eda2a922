from random import Random
from unittest.mock import Mock

import pytest

from tests.support.games import play, reference_labels
from tests.support.positions import every_position
from tictactoe import Player, Rules
from tictactoe.agents import textbook as comparison
from tictactoe.search import textbook


def true_value(state):
    if state.is_over:
        return {Player.X: 1, Player.O: -1}.get(state.outcome.winner, 0)
    best = max("LDW".index(code[0]) - 1 for code in reference_labels(state.board).values())
    return best if state.next_player is Player.X else -best


def test_every_value_and_cut_in_a_tree_is_true():
    def check(node):
        truth = true_value(node.state)
        if node.value <= node.alpha:
            assert truth <= node.value
        elif node.value >= node.beta:
            assert truth >= node.value
        else:
            assert truth == node.value
        if node.children:
            assert node.nodes == 1 + sum(child.nodes for child in node.children)
            assert len(node.children) + len(node.skipped) == node.state.board.empty_count
        return bool(node.skipped) + sum(map(check, node.children))

    late = [state for state in every_position(Rules()) if len(state.history) >= 3]
    assert sum(check(comparison.search_tree(state, 3)) for state in Random(1).sample(late, 40)) > 40


@pytest.mark.parametrize("moves", ["A1 B1 C3", "B2 A1 C3", "A1 B2 B1"])
def test_every_method_agrees_and_each_saves_work(moves):
    efforts = comparison.compare_methods(play(moves))
    assert {effort.value for effort in efforts} == {true_value(play(moves))}
    nodes = [effort.nodes for effort in efforts[:4]]
    assert nodes == sorted(nodes, reverse=True)


def test_too_much_work_stops_with_advice(monkeypatch):
    monkeypatch.setattr(comparison, "NODE_LIMIT", 2_000)
    monkeypatch.setattr(comparison, "_CACHED_NODE_LIMIT", 2_000)
    assert [effort.nodes for effort in comparison.compare_methods(play(""))][:3] == [None] * 3
    for search in (comparison.compare_methods, lambda state: comparison.search_tree(state, 1)):
        with pytest.raises(comparison.TooMuchWorkError, match="more than 2,000 nodes"):
            search(play("", 5))


def test_the_three_plain_functions_find_the_true_value():
    late = [state for state in every_position(Rules()) if len(state.history) >= 3]
    for state in Random(2).sample(late, 150):
        searches = (textbook.minimax, textbook.alpha_beta, textbook.cached_alpha_beta)
        assert {search(state.board) for search in searches} == {true_value(state)}


@pytest.mark.parametrize(("row", "name"), [(0, "minimax"), (1, "alpha_beta")])
def test_the_comparison_counts_the_calls_that_they_make(row, name, monkeypatch):
    state, counting = play("A1 B1"), Mock(wraps=getattr(textbook, name))
    monkeypatch.setattr(textbook, name, counting)
    counting(state.board)
    assert counting.call_count == comparison.compare_methods(state)[row].nodes


def test_the_comparison_counts_what_the_cache_does_not_answer():
    textbook.cached_alpha_beta.cache_clear()
    textbook.cached_alpha_beta(play("A1 B1").board)
    misses = textbook.cached_alpha_beta.cache_info().misses
    assert misses == comparison.compare_methods(play("A1 B1"))[2].nodes
