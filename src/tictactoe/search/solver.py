"""The solver, which picks the search for a position: an opening book, an exact search or a plan.

Hints, labels, analysis and audits all read one shared `Solver`, so they cannot disagree.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tictactoe.engine import Board, Outcome, Position, Rules, check_winner
from tictactoe.search.book import Book
from tictactoe.search.budget import DEFAULT_BUDGET, Budget
from tictactoe.search.exact import new_prover
from tictactoe.search.exact.misere import mirroring_move
from tictactoe.search.exact.prover import Prover, ProverRoot
from tictactoe.search.labels import (
    DRAW_OR_WIN,
    UNKNOWN,
    Label,
    SearchStats,
    Solution,
    make_solution,
    top_ranked,
)
from tictactoe.search.lines import legal_moves, representatives

# A small board needs no plan, so `plans` is imported where it is used, for a faster start-up.
if TYPE_CHECKING:
    from tictactoe.search.plans import Plan

LARGEST_SOLVED_SIZE = 5
# For each k, misère 5x5 is solved outright once it has no more than this many empty cells.
MISERE_5X5_EXACT_FROM = {3: 15, 4: 14, 5: 25}

_MOST_CACHED_SOLUTIONS = 10_000


def is_exact(board: Board, after_plies: int = 0) -> bool:
    """Tell whether `solve` is sure to prove every label, now or `after_plies` plies later."""
    if board.size == LARGEST_SOLVED_SIZE and board.rules.misere:
        return board.empty_count - after_plies <= MISERE_5X5_EXACT_FROM[board.rules.k]
    return board.size <= LARGEST_SOLVED_SIZE


class Solver:
    """Labels the moves of any position, and owns the books and caches that outlast one search.

    Only exact searches share a cache. A search with a budget starts with an empty one, or its
    answer would depend on what had been searched before.

    `budget` is the nodes to spend on a position that is too large to solve outright.
    """

    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        self.budget = budget
        self._solutions: dict[Board, Solution] = {}
        self._books: dict[Rules, Book] = {}
        self._prover: tuple[Rules, Prover] | None = None

    def solve(
        self,
        board: Board,
        *,
        use_book: bool = True,
        horizon: int | None = None,
        best_only: bool = False,
    ) -> Solution:
        """Label every legal move: exactly if `is_exact(board)`, or else as far as the budget goes.

        Args:
            horizon: If given, look only this many plies ahead.
            best_only: Let a search with a budget stop once a best move is certain. It may then
                leave the other labels unknown.

        >>> solution = Solver().solve(Board.parse("X..|...|..."))
        >>> [str(move) for move in solution.best], str(solution.labels[Position(0, 1)])
        (['B2'], 'Lose in 6')
        """
        if not isinstance(board, Board):
            raise TypeError(f"solve takes a Board, as from Board.parse, not {type(board)}")
        if horizon is None and use_book and (cached := self._solutions.get(board)):
            return cached
        if check_winner(board) is not Outcome.IN_PROGRESS:
            return Solution({}, (), (), SearchStats())
        if horizon is not None:
            return self._solve_to_horizon(board, horizon, best_only)
        in_book = self.book(board.rules).labels(board) if use_book else {}
        if is_exact(board):
            return self._solve_exactly(board, in_book)
        if best_only and _should_follow_book(board, in_book):
            return _solution_from_book(board, in_book)
        return self._solve_within_budget(board, in_book, best_only)

    def solve_by_plan(
        self, board: Board, plan: Plan, share: float, known: Mapping[Position, Label]
    ) -> Solution:
        """Solve `board` exactly if possible, or else run `plan` with a `share` of the budget.

        The plan starts from the opening book and the `known` labels, which must be true.
        """
        if is_exact(board) or check_winner(board) is not Outcome.IN_PROGRESS:
            return self.solve(board)
        labels = _starting_labels(board, self.book(board.rules).labels(board), known)
        return _run_and_list_best(plan, board, labels, Budget(self.budget * share), best_only=False)

    def book(self, rules: Rules) -> Book:
        """Return the opening book for `rules`. For most rules it is empty."""
        return self._books.setdefault(rules.variant, Book(rules.variant))

    def clear(self) -> None:
        """Empty every cache, so that the next search starts from nothing."""
        self._solutions.clear()
        self._books.clear()
        self._drop_prover()

    def _solve_exactly(self, board: Board, in_book: dict[int, Label]) -> Solution:
        """Return every exact label, from the book or else the prover, and cache the solution."""
        if len(in_book) == board.empty_count and all(each.is_exact for each in in_book.values()):
            solution = _solution_from_book(board, in_book)
        else:
            solution = _prove_every_label(board, self._prover_for(board.rules.variant))
        if len(self._solutions) >= _MOST_CACHED_SOLUTIONS:
            self._solutions.clear()
        stats_next_time = solution.stats if in_book else SearchStats(cache_hits=1)
        self._solutions[board] = replace(solution, stats=stats_next_time)
        return solution

    def _solve_within_budget(
        self, board: Board, in_book: dict[int, Label], best_only: bool
    ) -> Solution:
        """Run the plan that suits the rules, and whether a move or every label is wanted."""
        from tictactoe.search.plans import choose_move, label_moves, prove_then_guess

        normal_plan = choose_move if best_only else label_moves
        plan = prove_then_guess if board.rules.misere else normal_plan
        labels = _starting_labels(board, in_book, known={})
        return _run_and_list_best(plan, board, labels, Budget(self.budget), best_only)

    def _solve_to_horizon(self, board: Board, horizon: int, best_only: bool) -> Solution:
        """Return what the prover finds within `horizon` plies. No book or shared cache is used."""
        from tictactoe.search.plans import prove, prove_then_guess, run_plan

        # On a board that can be solved exactly, a horizon is meant to weaken the agent. So ties
        # are not broken by estimate there, which would make up for some of that weakness.
        plan = partial(prove if is_exact(board) else prove_then_guess, horizon=horizon)
        return run_plan(plan, board, {}, Budget(self.budget), best_only)

    def _prover_for(self, rules: Rules) -> Prover:
        """Return the prover for `rules`. Its caches are large, so only one prover is kept."""
        current = self._prover
        if current is None or current[0] != rules:
            self._drop_prover()
            current = self._prover = rules, new_prover(rules)
        return current[1]

    def _drop_prover(self) -> None:
        current, self._prover = self._prover, None
        if current:
            current[1].clear_caches()


def _prove_every_label(board: Board, prover: Prover) -> Solution:
    """Return the exact solution. Of moves that mirror each other, only one is searched."""
    nodes_before, hits_before = prover.meter.nodes, prover.cache_hits
    root, firsts = ProverRoot(board, prover), representatives(board)
    found = {move: root.label(move) for move, first in firsts.items() if move == first}
    labels = {move: found[first] for move, first in firsts.items()}
    stats = SearchStats(prover.meter.nodes - nodes_before, prover.cache_hits - hits_before)
    return make_solution(board, labels, top_ranked(labels), stats)


def _solution_from_book(board: Board, in_book: dict[int, Label]) -> Solution:
    """Return a solution that holds only the book's labels. Any other move is `UNKNOWN`."""
    labels = dict.fromkeys(legal_moves(board), UNKNOWN) | in_book
    return make_solution(board, labels, top_ranked(labels), SearchStats(from_book=True))


def _should_follow_book(board: Board, in_book: dict[int, Label]) -> bool:
    """Tell whether to play the book's move without looking for a better one.

    A book's win is always played. Where the book has a draw, a search might find a win, but then
    fail to prove it again next turn, with no book to fall back on. So the book's draw is played
    until the position at the next turn is small enough to solve exactly.
    """
    secured = max((label.worst for label in in_book.values()), default=-1)
    return secured > 0 or (secured == 0 and not is_exact(board, after_plies=2))


def _starting_labels(
    board: Board, in_book: dict[int, Label], known: Mapping[Position, Label]
) -> dict[int, Label]:
    """Return what is proven before any search: by the book, by the caller, and by mirroring."""
    labels = dict.fromkeys(legal_moves(board), UNKNOWN) | in_book
    for position, label in known.items():
        move = position.to_index(board.size)
        labels[move] = labels[move].combined_with(label)
    if (mirroring := mirroring_move(board)) is not None:
        labels[mirroring] = labels[mirroring].combined_with(DRAW_OR_WIN)
    return labels


def _run_and_list_best(
    plan: Plan, board: Board, labels: dict[int, Label], budget: Budget, best_only: bool
) -> Solution:
    """Run `plan`. If it proves the result, list every top-ranked move as best, chosen or not."""
    from tictactoe.search.plans import run_plan

    solution = run_plan(plan, board, labels, budget, best_only)
    if not solution.value.is_proven:
        return solution
    return replace(solution, best=tuple(top_ranked(solution.labels)))


# The program's one solver. A hint, a label and the computer's move share its caches.
SHARED_SOLVER = Solver()
solve = SHARED_SOLVER.solve
