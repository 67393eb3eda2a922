from contextlib import contextmanager

from tictactoe.agents import minimax
from tictactoe.search.solver import SHARED_SOLVER


@contextmanager
def cold_searches():
    """Start the block with nothing searched. Minimax's moves on 3x3 are kept for later tests."""
    known, minimax._known_best_moves = minimax._known_best_moves, {}
    minimax.alpha_beta.cache_clear()
    SHARED_SOLVER.clear()
    try:
        yield
    finally:
        known.update(minimax._known_best_moves)
        minimax._known_best_moves = known
