"""The solver: it takes a board, and returns what each move leads to. Bitboards stay in here.

There are three recursive searches, in two folders:

    exact/normal      Can one side force a line? It tries every move that could matter.
    exact/misere      Can one side force the other to complete a line?
    selective/search  Which move is best? It proves what it can, and estimates the rest.

ALGORITHMS.md outlines them. Read the code in this order:

1. `labels` and `solution` define the answers, and `solver` picks the search that finds them.
2. `lines` describes a position, `potential` orders its moves, and `exact/` searches it. That is
   all that a board up to 5x5 needs, with `book` for the slow openings.
3. A larger board gets a `budget`. `plans` spends it on `selective/` and `exact/`, which add to the
   `findings`.
4. For the coach, `best_play` plays a proof out, and `whole_game` solves every position of a game.
   `mistakes` names what a worse label overlooked.

`rollouts` plays random games for the Monte Carlo agent. `write_books` and `check_books` are the
scripts that make and prove the opening books.
"""

from tictactoe.search.best_play import perfect_line
from tictactoe.search.budget import SearchCancelledError, cancellable, check_cancelled
from tictactoe.search.labels import DRAW, UNKNOWN, Label, Result, SearchStats
from tictactoe.search.solution import Candidate, Solution
from tictactoe.search.solver import Solver, is_exact, solve

__all__ = [
    "DRAW",
    "UNKNOWN",
    "Candidate",
    "Label",
    "Result",
    "SearchCancelledError",
    "SearchStats",
    "Solution",
    "Solver",
    "cancellable",
    "check_cancelled",
    "is_exact",
    "perfect_line",
    "solve",
]
