import tracemalloc
from random import Random

import pytest

from tests.support.games import play, reference_labels
from tests.support.positions import every_position
from tictactoe import Player, Rules
from tictactoe.agents import textbook
from tictactoe.agents.minimax import INFINITY, alpha_beta
from tictactoe.rendering.schemes import PLAIN
from tictactoe.reports.document import as_text
from tictactoe.reports.search_tree import tree_blocks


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
    assert sum(check(textbook.search_tree(state, 3)) for state in Random(1).sample(late, 40)) > 40


@pytest.mark.parametrize("moves", ["A1 B1 C3", "B2 A1 C3", "A1 B2 B1"])
def test_every_method_agrees_and_each_saves_work(moves):
    costs = textbook.compare_methods(play(moves))
    assert {cost.value for cost in costs} == {true_value(play(moves))}
    nodes = [cost.nodes for cost in costs[:4]]
    assert nodes == sorted(nodes, reverse=True)


def test_the_report_says_why_each_side_cuts():
    text = as_text(tree_blocks(textbook.search_tree(play("B2 A1 C3 C1 B1"), 3)), PLAIN)
    assert "cut C2 B3: at least +1 here; O has +1 elsewhere (beta)" in text
    assert "cut A3: at most 0 here; X has 0 elsewhere (alpha)" in text


def test_too_much_work_stops_with_advice(monkeypatch):
    monkeypatch.setattr(textbook, "NODE_LIMIT", 2_000)
    monkeypatch.setattr(textbook, "CACHED_NODE_LIMIT", 2_000)
    assert [cost.nodes for cost in textbook.compare_methods(play(""))][:3] == [None] * 3
    for search in (textbook.compare_methods, lambda state: textbook.search_tree(state, 1)):
        with pytest.raises(textbook.TooMuchWorkError, match="more than 2,000 nodes"):
            search(play("", 4))


@pytest.mark.parametrize(("row", "prunes"), [(0, False), (1, True)])
def test_a_count_is_that_of_a_search_that_really_repeats_its_work(row, prunes):
    state, visited = play("A1 B1"), []

    def visit(board, depth, alpha, beta):
        visited.append(board)
        window = (alpha, beta) if prunes else (-INFINITY, INFINITY)
        return max(-1, min(alpha_beta.__wrapped__(board, depth, *window, visit), 1))

    visit(state.board, 9, -INFINITY, INFINITY)
    assert len(set(visited)) < len(visited) == textbook.compare_methods(state)[row].nodes


@pytest.mark.slow
def test_a_small_tree_on_a_large_board_is_drawn():
    state = play("C2 F1 B1 A2 C1 D3 F2", 6, 3)
    assert textbook.search_tree(state, 1).nodes == 3_653
    assert textbook.compare_methods(state)[1].nodes == 3_653


@pytest.mark.slow
def test_refusing_a_deep_tree_takes_no_more_memory_than_refusing_a_shallow_one(monkeypatch):
    def peak(depth):
        tracemalloc.start()
        with pytest.raises(textbook.TooMuchWorkError):
            textbook.search_tree(play("A1", 4), depth)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    monkeypatch.setattr(textbook, "NODE_LIMIT", 20_000)
    assert peak(99) < 2 * peak(1)
