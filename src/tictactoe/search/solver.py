"""The one solver that hints, labels, analysis and the hard agent all read."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from tictactoe.engine import Board, Outcome, Position, Rules, check_winner
from tictactoe.engine.geometry import all_positions
from tictactoe.search import book
from tictactoe.search.bounded import BoundedSearch
from tictactoe.search.estimate import estimate_moves
from tictactoe.search.labels import Label, SearchStats, Solution
from tictactoe.search.prover import Prover
from tictactoe.search.root import Root, new_prover

LARGEST_SOLVED_SIZE = 5
# Misère 5x5 is solved outright from this many empty cells down, for each k.
MISERE_5X5_EXACT_FROM = {3: 15, 4: 14, 5: 25}

_MOST_REMEMBERED_SOLUTIONS = 10_000
_RECALLED = SearchStats(cache_hits=1)
_remembered: dict[Board, Solution] = {}
# Only exact searches share a prover: what a budget buys must not depend on earlier games.
_shared: dict[Rules, Prover] = {}


def shared_prover(rules: Rules) -> Prover:
    """The prover that all exact searches under these rules use. Memory allows one at a time."""
    prover = _shared.get(rules.variant)
    if prover is None:
        _drop_shared_prover()
        prover = _shared[rules.variant] = new_prover(rules)
    return prover


def _drop_shared_prover() -> None:
    for prover in list(_shared.values()):
        prover.forget()
    _shared.clear()


def clear_caches() -> None:
    """Forget everything, so that the next search is a cold one."""
    _remembered.clear()
    _drop_shared_prover()
    book.load.cache_clear()


def is_exact(board: Board) -> bool:
    """Is `solve` sure to prove every label here?"""
    if board.size == LARGEST_SOLVED_SIZE and board.rules.misere:
        return board.empty_count <= MISERE_5X5_EXACT_FROM[board.rules.k]
    return board.size <= LARGEST_SOLVED_SIZE


def solve(
    board: Board, *, use_book: bool = True, horizon: int | None = None, best_only: bool = False
) -> Solution:
    """Label every legal move: exactly where `is_exact`, elsewhere as far as the budget goes.

    `horizon` limits the search to that many plies. With `best_only`, a budgeted search stops
    once its choice is made, and may leave other labels unknown.

    >>> solution = solve(Board.parse("X..|...|..."))
    >>> [str(move) for move in solution.best], str(solution.labels[Position(0, 1)])
    (['B2'], 'Lose in 6')
    """
    if horizon is None and use_book and (known := _remembered.get(board)):
        return known
    if check_winner(board) is not Outcome.IN_PROGRESS:
        return Solution({}, (), SearchStats())
    if horizon is not None or not is_exact(board):
        return _solve_within_budget(board, horizon, best_only)
    solution = _solve_exactly(board, use_book)
    if len(_remembered) >= _MOST_REMEMBERED_SOLUTIONS:
        _remembered.clear()
    _remembered[board] = replace(solution, stats=_RECALLED)
    return solution


def perfect_line(
    board: Board, move: Position, label: Label, prefer: Sequence[Position] = ()
) -> tuple[Position, ...]:
    """Perfect play to the end of the game after `move`; empty if its `label` is not proven.

    Among equal moves it follows `prefer` for as long as it can.
    """
    line: list[Position] = []
    board = board.place(move, board.to_move)
    while label.is_proven and check_winner(board) is Outcome.IN_PROGRESS:
        label = label.for_reply()
        scores = estimate_moves(board)
        order = sorted(scores, key=scores.__getitem__, reverse=True)
        if len(prefer) > len(line) and list(prefer[: len(line)]) == line:
            order.insert(0, prefer[len(line)].to_index(board.size))
        line.append(_first_perfect_move(board, label, order))
        board = board.place(line[-1], board.to_move)
    return tuple(line)


def _first_perfect_move(board: Board, value: Label, order: list[int]) -> Position:
    positions = all_positions(board.size)
    if is_exact(board):
        best = solve(board).best
        return next(positions[move] for move in order if positions[move] in best)
    # Some move was cheap enough to prove `value` with, but another may be very dear to try.
    root, allowance = _fresh_root(board), 100
    while True:
        for move in order:
            with root.prover.meter.allowing(allowance):
                if root.achieves(move, value):
                    return positions[move]
        allowance *= 4


def _solve_exactly(board: Board, use_book: bool) -> Solution:
    prover = shared_prover(board.rules)
    nodes_before, hits_before = prover.meter.nodes, prover.cache_hits
    root = Root(board, prover)
    in_book = use_book and book.covers(board)
    found = {
        move: book.look_up(board, move) if in_book else root.label(move)
        for move in root.distinct(root.moves)
    }
    labels = {move: found[twin] for move, twin in root.twins.items()}
    stats = SearchStats(prover.meter.nodes - nodes_before, prover.cache_hits - hits_before)
    return replace(_solution(board, labels, _top_ranked(labels), stats), from_book=in_book)


def _solve_within_budget(board: Board, horizon: int | None, best_only: bool) -> Solution:
    root = _fresh_root(board)
    search = BoundedSearch(root)
    labels = search.run(horizon, best_only)
    best = _top_ranked(labels)
    # On a solved board a horizon is a handicap, and an estimate would see past it.
    if not is_exact(board) and labels[best[0]].plies is None:
        best = search.likeliest(best)
    stats = SearchStats(root.prover.meter.nodes, root.prover.cache_hits)
    root.prover.forget()
    return _solution(board, labels, best, stats)


def _fresh_root(board: Board) -> Root:
    return Root(board, new_prover(board.rules))


def _top_ranked(labels: dict[int, Label]) -> list[int]:
    top = max(label.rank for label in labels.values())
    return [move for move, label in labels.items() if label.rank == top]


def _solution(
    board: Board, labels: dict[int, Label], best: list[int], stats: SearchStats
) -> Solution:
    positions = all_positions(board.size)
    by_position = MappingProxyType({positions[move]: label for move, label in labels.items()})
    return Solution(by_position, tuple(positions[move] for move in best), stats)
