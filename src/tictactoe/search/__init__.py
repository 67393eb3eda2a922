"""The solver. Bitboards stay inside this package: boards go in, labels come out.

ALGORITHMS.md tells the story. A reading order:

1. `textbook`: minimax, alpha-beta and its cache, as in any book.
2. `labels` and `solution`: what an answer is, and how it can be partial. `mistakes`: what a
   worse label amounts to. `effort`: how a search is stopped.
3. The exact search. `lines` is its position, `prover` its yes/no question, and `normal` and
   `misere` its two recursions, with `forks`, `potential` and `pairing` for cut-offs. `root` turns
   its answers into labels. `mirroring` is a proof of another kind.
4. The threat search. `counters` is its position and `threats` its recursion; `ordering` sorts its
   moves, adding up by `tracks`. `threat_root` turns its answers into labels.
5. Guessing, where nothing is proven: `estimate`, `rollouts`, and `lookahead` with its `evaluation`.
6. Putting them together. `bounded` and `tactical` share out a budget, `solver` picks the search,
   and `perfect_line` plays a proof out. `whole_game` solves a game's positions together, each
   by `verdict`.
7. The openings: `book` reads them, `write_books` makes them and `check_books` proves them.
"""

from tictactoe.search.effort import SearchCancelledError, cancellable, check_cancelled
from tictactoe.search.labels import DRAW, UNKNOWN, Label, Result
from tictactoe.search.perfect_line import perfect_line
from tictactoe.search.solution import SearchStats, Solution
from tictactoe.search.solver import Solver, clear_caches, is_exact, solve

__all__ = [
    "DRAW",
    "UNKNOWN",
    "Label",
    "Result",
    "SearchCancelledError",
    "SearchStats",
    "Solution",
    "Solver",
    "cancellable",
    "check_cancelled",
    "clear_caches",
    "is_exact",
    "perfect_line",
    "solve",
]
