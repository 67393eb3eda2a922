from random import Random

import pytest

from tests.support.games import cell, play, reference_labels
from tictactoe import Player, Rules, available_moves, make_move
from tictactoe.arena.audit import every_position
from tictactoe.search import textbook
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
    efforts = textbook.compare_methods(play(moves))
    assert {effort.value for effort in efforts} == {true_value(play(moves))}
    nodes = [effort.nodes for effort in efforts[:4]]
    assert nodes == sorted(nodes, reverse=True)


def test_too_much_work_stops_with_advice(monkeypatch):
    monkeypatch.setattr(textbook, "NODE_LIMIT", 2_000)
    monkeypatch.setattr(textbook, "_CACHED_NODE_LIMIT", 2_000)
    assert [effort.nodes for effort in textbook.compare_methods(play(""))][:3] == [None] * 3
    for search in (textbook.compare_methods, lambda state: textbook.search_tree(state, 1)):
        with pytest.raises(textbook.TooMuchWorkError, match="more than 2,000 nodes"):
            search(play("", 5))
