"""Minimax, the solver and a plain reference search agree in every 3x3 position.

The slow variations, a cold cache and a depth limit, skip the mirror images.
"""

from contextlib import nullcontext
from random import Random

import pytest

from tests.support.caches import cold_searches
from tests.support.games import reference_best, reference_labels
from tests.support.positions import distinct_positions, every_position
from tictactoe import Rules
from tictactoe.agents import MinimaxAgent
from tictactoe.engine import tactics
from tictactoe.search import solve
from tictactoe.search.solver import SHARED_SOLVER


class OfferedMoves(Random):
    def choice(self, moves):
        self.offered = tuple(moves)
        return moves[0]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("cold", [False, True])
def test_hard_minimax_chooses_among_exactly_the_best_moves(misere, cold):
    rng = OfferedMoves()
    for state in (distinct_positions if cold else every_position)(Rules(misere=misere)):
        with cold_searches() if cold else nullcontext():
            MinimaxAgent(rng=rng).choose_move(state)
        is_forked = not misere and set(reference_labels(state.board).values()) == {"L2"}
        expected = tactics.blocks(state) if is_forked else reference_best(state.board)
        assert set(rng.offered) == set(expected)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("depth", [None, 1, 2, 3])
def test_minimax_and_the_solver_choose_from_the_same_moves(misere, depth):
    rng = OfferedMoves()
    for state in (distinct_positions if depth else every_position)(Rules(misere=misere)):
        solution = solve(state.board, horizon=depth, best_only=True)
        MinimaxAgent(depth=depth, rng=rng).choose_move(state)
        assert rng.offered == solution.choices


@pytest.mark.parametrize("misere", [False, True])
def test_the_solver_labels_every_move_with_a_cold_cache_and_a_warm_one(misere):
    def check(board):
        codes = {move: label.code for move, label in solve(board).labels.items()}
        assert codes == reference_labels(board)
        assert set(solve(board).best) == reference_best(board)

    for state in distinct_positions(Rules(misere=misere)):
        SHARED_SOLVER.clear()
        check(state.board)
    states = every_position(Rules(misere=misere))
    assert len(states) == 4_520
    for state in Random(1).sample(states, len(states)):
        check(state.board)
