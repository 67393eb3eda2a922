from tictactoe.search.solver import SHARED_SOLVER


def limit_search(monkeypatch, nodes):
    """Give every budgeted search this many nodes, so that a test on a large board is quick."""
    monkeypatch.setattr(SHARED_SOLVER, "budget", nodes)
