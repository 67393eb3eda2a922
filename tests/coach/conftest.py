import pytest

from tictactoe.search.solver import Solver

SOLUTIONS = {}


@pytest.fixture(autouse=True)
def each_search_runs_once(monkeypatch):
    """Share the slow searches. The solver's tests show that the board and the budget fix them."""
    search = Solver._solve_within_budget

    def remembering(solver, board, in_book, best_only):
        key = board, solver.budget, bool(in_book), best_only
        if key not in SOLUTIONS:
            SOLUTIONS[key] = search(solver, board, in_book, best_only)
        return SOLUTIONS[key]

    monkeypatch.setattr(Solver, "_solve_within_budget", remembering)
