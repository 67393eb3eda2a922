"""The solver, which picks the search for a position: an opening book, an exact search or a plan.

Hints, labels, analysis and audits all read one shared `Solver`, so they cannot disagree.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from tictactoe.engine import Board, Outcome, Position, Rules, check_winner
from tictactoe.search.book import Book
from tictactoe.search.budget import DEFAULT_BUDGET, FULL_EFFORT, Effort
from tictactoe.search.exact import new_prover
from tictactoe.search.exact.misere import mirroring_move
from tictactoe.search.exact.prover import Prover, ProverRoot
from tictactoe.search.findings import Findings
from tictactoe.search.labels import DRAW_OR_WIN, UNKNOWN, Label, SearchStats
from tictactoe.search.lines import legal_moves, representatives
from tictactoe.search.plans import prove, search_selectively
from tictactoe.search.solution import Solution, by_position

LARGEST_SOLVED_SIZE = 5
# For each k, misère 5x5 is solved outright once it has no more than this many empty cells.
MISERE_5X5_EXACT_FROM = {3: 15, 4: 14, 5: 25}

_MOST_CACHED_SOLUTIONS, _MOST_CACHED_SEARCHES = 10_000, 256


def is_exact(board: Board, after_plies: int = 0) -> bool:
    """Tell whether `solve` is sure to prove every label, now or `after_plies` plies later."""
    if board.size == LARGEST_SOLVED_SIZE and board.rules.misere:
        return board.empty_count - after_plies <= MISERE_5X5_EXACT_FROM[board.rules.k]
    return board.size <= LARGEST_SOLVED_SIZE


class Solver:
    """Labels the moves of any position, and owns the books and caches that outlast one search.

    Only exact searches share their tables. A search with a budget starts with empty ones, or its
    answer would depend on what had been searched before.

    `budget` is the nodes to spend on a position that is too large to solve outright.
    """

    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        self.budget = budget
        self._solutions: dict[Board, Solution] = {}
        self._books: dict[Rules, Book] = {}
        self._prover: tuple[Rules, Prover] | None = None
        self._search_fully = lru_cache(_MOST_CACHED_SEARCHES)(self._search)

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
            return Solution(board, {}, SearchStats())
        if horizon is not None:
            findings = Findings(board, [], best_only)
            stats = prove(findings, 2 * self.budget * FULL_EFFORT.prover, horizon)
            # On a board that can be solved exactly, a horizon is meant to weaken the agent. A
            # guess among equal moves would make up for some of that weakness.
            return findings.solution(stats, guesses=not is_exact(board))
        in_book = self.book(board.rules).labels(board) if use_book else {}
        if is_exact(board):
            return self._solve_exactly(board, in_book)
        if best_only and _should_follow_book(board, in_book):
            return _solution_from_book(board, in_book)
        return self._search_fully(
            board, tuple(in_book.items()), self.budget, FULL_EFFORT, best_only
        )

    def solve_briefly(
        self, board: Board, effort: Effort, known: Mapping[Position, Label]
    ) -> Solution:
        """Search an unfinished `board` with `effort`, given some true labels."""
        given = [(position.to_index(board.size), label) for position, label in known.items()]
        labels = (*self.book(board.rules).labels(board).items(), *given)
        return self._search(board, labels, self.budget, effort, best_only=not board.rules.misere)

    def book(self, rules: Rules) -> Book:
        """Return the opening book for `rules`. For most rules it is empty."""
        return self._books.setdefault(rules.variant, Book(rules.variant))

    def clear(self) -> None:
        """Empty every cache, so that the next search starts from nothing."""
        self._solutions.clear()
        self._search_fully.cache_clear()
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

    @staticmethod
    def _search(
        board: Board,
        known: tuple[tuple[int, Label], ...],
        budget: int,
        effort: Effort,
        best_only: bool,
    ) -> Solution:
        """Run the plan that suits the rules, from the `known` labels and from mirroring."""
        mirroring = [] if (move := mirroring_move(board)) is None else [(move, DRAW_OR_WIN)]
        findings = Findings(board, [*known, *mirroring], best_only)
        if board.rules.misere:  # The prover works alone here, so it gets twice its share.
            return findings.solution(prove(findings, 2 * budget * effort.prover))
        return findings.solution(search_selectively(findings, budget, effort))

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
    return Solution(board, by_position(board, labels), stats)


def _solution_from_book(board: Board, in_book: dict[int, Label]) -> Solution:
    """Return a solution that holds only the book's labels. Any other move is `UNKNOWN`."""
    labels = dict.fromkeys(legal_moves(board), UNKNOWN) | in_book
    return Solution(board, by_position(board, labels), SearchStats(from_book=True))


def _should_follow_book(board: Board, in_book: dict[int, Label]) -> bool:
    """Tell whether to play the book's move without looking for a better one.

    A book's win is always played. Where the book has a draw, a search might find a win, but then
    fail to prove it again next turn, with no book to fall back on. So the book's draw is played
    until the position at the next turn is small enough to solve exactly.
    """
    secured = max((label.worst for label in in_book.values()), default=-1)
    return secured > 0 or (secured == 0 and not is_exact(board, after_plies=2))


# The program's one solver. A hint, a label and the computer's move share its caches.
SHARED_SOLVER = Solver()
solve = SHARED_SOLVER.solve
