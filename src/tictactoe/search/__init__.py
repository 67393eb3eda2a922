"""The solver. Bitboards stay inside this package: boards go in, labels come out."""

from tictactoe.search.effort import SearchCancelledError, cancellable, check_cancelled
from tictactoe.search.labels import DRAW, UNKNOWN, Label, Result, SearchStats, Solution
from tictactoe.search.solver import clear_caches, is_exact, perfect_line, solve

__all__ = [
    "DRAW",
    "UNKNOWN",
    "Label",
    "Result",
    "SearchCancelledError",
    "SearchStats",
    "Solution",
    "cancellable",
    "check_cancelled",
    "clear_caches",
    "is_exact",
    "perfect_line",
    "solve",
]
