from tictactoe.agents import minimax
from tictactoe.search.solver import SHARED_SOLVER


def forget_searches():
    """Empty the caches of minimax and of the solver, so that the next search starts cold."""
    minimax.alpha_beta.cache_clear()
    minimax._known_best_moves.clear()
    SHARED_SOLVER.clear()
