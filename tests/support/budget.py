from tictactoe.search import bounded


def limit_search(monkeypatch, nodes):
    """Give every budgeted search this many nodes, so that a test on a large board is quick."""
    monkeypatch.setattr(bounded, "NODE_BUDGET", nodes)
