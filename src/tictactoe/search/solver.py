"""The one solver that hints, labels, analysis and the hard agent all read."""

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from types import MappingProxyType

from tictactoe.engine import Board, Outcome, Position, Rules, check_winner
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.tactics import completing_cells
from tictactoe.search.book import Book
from tictactoe.search.bounded import BoundedSearch
from tictactoe.search.labels import DRAW_OR_WIN, UNKNOWN, Label, Result, top_ranked
from tictactoe.search.mirroring import mirroring_move
from tictactoe.search.prover import Prover
from tictactoe.search.root import Root, new_prover
from tictactoe.search.solution import SearchStats, Solution
from tictactoe.search.tactical import TacticalSearch

LARGEST_SOLVED_SIZE = 5
# Misère 5x5 is solved outright from this many empty cells down, for each k.
MISERE_5X5_EXACT_FROM = {3: 15, 4: 14, 5: 25}

_MOST_REMEMBERED_SOLUTIONS = 10_000
# Makes the budgeted search for a board, from the labels that are known.
_NewSearch = Callable[[Board, Mapping[int, Label]], BoundedSearch]


def is_exact(board: Board, after_plies: int = 0) -> bool:
    """Is `solve` sure to prove every label here, or this many plies on?"""
    if board.size == LARGEST_SOLVED_SIZE and board.rules.misere:
        return board.empty_count - after_plies <= MISERE_5X5_EXACT_FROM[board.rules.k]
    return board.size <= LARGEST_SOLVED_SIZE


class Solver:
    """Picks the search for a position, and owns all that is remembered between positions.

    Only exact searches share a cache: what a budget buys must not depend on earlier games.
    """

    def __init__(self) -> None:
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
        known: Mapping[Position, Label] | None = None,
    ) -> Solution:
        """Label every legal move: exactly where `is_exact`, elsewhere as far as the budget goes.

        `horizon` limits the search to that many plies. With `best_only`, a budgeted search stops
        once its choice is made, and may leave other labels unknown. It starts from the `known`
        labels, which must be true.

        >>> solution = Solver().solve(Board.parse("X..|...|..."))
        >>> [str(move) for move in solution.best], str(solution.labels[Position(0, 1)])
        (['B2'], 'Lose in 6')
        """
        if horizon is None and use_book and (remembered := self._solutions.get(board)):
            return remembered
        if check_winner(board) is not Outcome.IN_PROGRESS:
            return Solution({}, (), (), SearchStats())
        if horizon is not None:
            return _solve_to_horizon(board, horizon, best_only)
        in_book = self.book(board.rules).labels(board) if use_book else {}
        if not is_exact(board):
            if best_only and _stays_in_book(board, in_book):
                labels = _unknown(board) | in_book
                return _solution(board, labels, top_ranked(labels), SearchStats(from_book=True))
            new_search = BoundedSearch if board.rules.misere else TacticalSearch
            search = partial(new_search, best_only=best_only)
            return _solve_within_budget(board, in_book, known or {}, search)
        solution = self._solve_exactly(board, in_book)
        if len(self._solutions) >= _MOST_REMEMBERED_SOLUTIONS:
            self._solutions.clear()
        recalled = solution.stats if in_book else SearchStats(cache_hits=1)
        self._solutions[board] = replace(solution, stats=recalled)
        return solution

    def solve_with(
        self, board: Board, known: Mapping[Position, Label], new_search: _NewSearch
    ) -> Solution:
        """The same, with a search of the caller's wherever a budgeted one is needed."""
        if is_exact(board) or check_winner(board) is not Outcome.IN_PROGRESS:
            return self.solve(board)
        return _solve_within_budget(board, self.book(board.rules).labels(board), known, new_search)

    def book(self, rules: Rules) -> Book:
        """The opening book for these rules. Most have an empty one."""
        return self._books.setdefault(rules.variant, Book(rules.variant))

    def clear(self) -> None:
        """Forget everything, so that the next search is a cold one."""
        self._solutions.clear()
        self._books.clear()
        self._drop_prover()

    def _solve_exactly(self, board: Board, in_book: dict[int, Label]) -> Solution:
        if len(in_book) == board.empty_count and all(each.is_exact for each in in_book.values()):
            return _solution(board, in_book, top_ranked(in_book), SearchStats(from_book=True))
        prover = self._prover_for(board.rules.variant)
        nodes_before, hits_before = prover.meter.nodes, prover.cache_hits
        root = Root(board, prover)
        found = {move: root.label(move) for move in root.distinct(root.moves)}
        labels = {move: found[twin] for move, twin in root.twins.items()}
        stats = SearchStats(prover.meter.nodes - nodes_before, prover.cache_hits - hits_before)
        return _solution(board, labels, top_ranked(labels), stats)

    def _prover_for(self, rules: Rules) -> Prover:
        # Memory allows one full cache at a time.
        current = self._prover
        if current is None or current[0] != rules:
            self._drop_prover()
            current = self._prover = rules, new_prover(rules)
        return current[1]

    def _drop_prover(self) -> None:
        current, self._prover = self._prover, None
        if current:
            current[1].forget()


def _solve_to_horizon(board: Board, horizon: int, best_only: bool) -> Solution:
    with closing(BoundedSearch(board, {}, best_only)) as search:
        best = search.run_to(horizon)
        # On a solved board a horizon is a handicap, and an estimate would see past it.
        if is_exact(board):
            best = top_ranked(search.labels)
        return _solution(board, search.labels, best, search.stats, search.searched)


def _stays_in_book(board: Board, in_book: dict[int, Label]) -> bool:
    secured = max((label.worst for label in in_book.values()), default=-1)
    # A search might beat the book's draw, but would leave the book, and might not find its proof
    # again next turn. So it waits until the next turn will be solved exactly.
    return secured > 0 or (secured == 0 and not is_exact(board, after_plies=2))


def _unknown(board: Board) -> dict[int, Label]:
    return {at.to_index(board.size): UNKNOWN for at in board.empty_positions}


def _solve_within_budget(
    board: Board, in_book: dict[int, Label], known: Mapping[Position, Label], new_search: _NewSearch
) -> Solution:
    labels = _unknown(board) | in_book
    for position, label in known.items():
        move = position.to_index(board.size)
        labels[move] = labels[move].combined_with(label)
    if (mirroring := mirroring_move(board)) is not None:
        labels[mirroring] = labels[mirroring].combined_with(DRAW_OR_WIN)
    with closing(new_search(board, labels)) as search:
        choices = search.run()
        solution = _solution(board, search.labels, choices, search.stats, search.searched)
    if not solution.value.is_proven:
        return solution
    best = sorted(top_ranked(search.labels))
    return replace(solution, best=tuple(all_positions(board.size)[move] for move in best))


def _solution(
    board: Board, labels: dict[int, Label], best: list[int], stats: SearchStats, searched: int = 0
) -> Solution:
    positions = all_positions(board.size)
    by_position = MappingProxyType({positions[move]: label for move, label in labels.items()})
    choices = best_moves = tuple(positions[move] for move in best)
    if labels[best[0]] == Label(Result.LOSS, 2) and not board.rules.misere:
        # Nothing stops two threats, but the opponent may miss the one that is not blocked.
        choices = tuple(completing_cells(board, board.to_move.opponent))
    return Solution(by_position, best_moves, choices, stats, searched)


# The program's own solver, so that a hint, a label and the computer's move share their work.
SHARED = Solver()
solve = SHARED.solve
clear_caches = SHARED.clear
