"""Watching `alpha_beta` at work, for `solve --tree` and `solve --compare`.

Both use the agent's own search, through its `watch` argument. They show it as textbooks do, with
only three values: +1 if X wins, 0 for a draw and -1 if O wins. A faster win counts for no more.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tictactoe.agents.minimax import INFINITY, Search, alpha_beta
from tictactoe.engine import Board, GameState, Player, Position, make_move
from tictactoe.errors import GameError
from tictactoe.search import Result, Solver, is_exact

NODE_LIMIT = 600_000
# A search with a cache keeps every node that it visits, so it has a lower limit.
CACHED_NODE_LIMIT = 100_000
# With more empty cells than this, only a search that ends in a few forced moves can finish.
_MOST_EMPTY_CELLS, _FORCED_FINISH_NODE_LIMIT = 20, 10_000


class TooMuchWorkError(GameError):
    """A textbook search would visit more nodes than its limit allows."""


@dataclass(frozen=True)
class TreeNode:
    """A position that alpha-beta visited, with the window from `alpha` to `beta`.

    Attributes:
        value: What the search returned: exact inside the window, and otherwise only a bound.
        nodes: How many positions the search visited from here, this one included.
        children: The positions that it looked at next. The deepest nodes of a tree list none.
        skipped: The moves that a cut-off left unsearched.
    """

    state: GameState
    value: int
    alpha: int
    beta: int
    nodes: int
    children: tuple[TreeNode, ...] = ()
    skipped: tuple[Position, ...] = ()

    @property
    def chosen(self) -> TreeNode | None:
        """The first child whose value became this node's value."""
        return next((child for child in self.children if child.value == self.value), None)


class MethodCost(NamedTuple):
    """What one search method took to solve a position.

    `nodes` is None if the method went past its limit, and `value` is None if it proved none.
    """

    method: str
    nodes: int | None
    value: int | None


class _CountedSearch:
    """Alpha-beta that counts the nodes it visits, and stops at a limit.

    Args:
        limit: The most nodes that it may visit. One more raises `TooMuchWorkError`.
        prunes: If false, the window never narrows, which makes it plain minimax.
        cache_key: Gives the search a cache, in which boards with the same key are one entry.
    """

    def __init__(
        self, limit: int, prunes: bool = True, cache_key: Callable[[Board], str] | None = None
    ) -> None:
        self.nodes = 0
        self._limit = limit
        self._prunes = prunes
        self._cache_key = cache_key
        self._finished: dict[tuple[str, int, int], tuple[int, int]] = {}

    def value(self, board: Board, depth: int, alpha: int, beta: int) -> int:
        """Return the board's value, and add the nodes that the search visits to `nodes`."""
        if not self._prunes:
            alpha, beta = -INFINITY, INFINITY
        key = self._cache_key(board) if self._cache_key else board.text, alpha, beta
        if key not in self._finished:
            nodes_before = self.nodes
            self._count(1)
            value = _search_one_level(board, alpha, beta, self.value)
            self._finished[key] = value, self.nodes - nodes_before
        elif not self._cache_key:
            # A search with no cache would visit the very same nodes again. Counting them is enough.
            self._count(self._finished[key][1])
        return self._finished[key][0]

    def result(self, board: Board, alpha: int, beta: int) -> tuple[int, int]:
        """Return the value and the node count of a search that has no cache and has finished."""
        return self._finished[board.text, alpha, beta]

    def run(self, board: Board) -> int:
        """Search to the end of the game, and return the board's value."""
        return self.value(board, board.empty_count, -INFINITY, INFINITY)

    def _count(self, nodes: int) -> None:
        self.nodes += nodes
        if self.nodes > self._limit:
            raise TooMuchWorkError(f"needs more than {self._limit:,} nodes here")


def search_tree(state: GameState, depth: int) -> TreeNode:
    """Run alpha-beta to the end of the game, and return the top `depth` plies of its tree."""
    # Counting comes first, so that a tree that is too large is never built.
    search = _CountedSearch(NODE_LIMIT)
    try:
        search.run(state.board)
    except TooMuchWorkError as error:
        raise _with_advice(f"Alpha-beta {error}", state.board) from None

    def record(state: GameState, plies_left: int, alpha: int, beta: int) -> TreeNode:
        value, nodes = search.result(state.board, alpha, beta)
        if plies_left == 0 or state.is_over:
            return TreeNode(state, value, alpha, beta, nodes)
        children: list[TreeNode] = []
        moves = iter(state.board.empty_positions)  # This is the order that `alpha_beta` tries.

        def watch(_child: Board, _depth: int, alpha: int, beta: int) -> int:
            children.append(record(make_move(state, next(moves)), plies_left - 1, alpha, beta))
            return children[-1].value

        _search_one_level(state.board, alpha, beta, watch)
        return TreeNode(state, value, alpha, beta, nodes, tuple(children), skipped=tuple(moves))

    return record(state, depth, -INFINITY, INFINITY)


def compare_methods(state: GameState) -> list[MethodCost]:
    """Solve one position in five ways, from plain minimax to the solver, and return the costs."""
    board = state.board
    is_small = board.empty_count <= _MOST_EMPTY_CELLS
    limit = CACHED_NODE_LIMIT if is_small else _FORCED_FINISH_NODE_LIMIT
    strongest = _CountedSearch(limit, cache_key=lambda board: board.canonical_text)
    try:
        value = strongest.run(board)
    except TooMuchWorkError as error:
        raise _with_advice(f"Even with a cache and symmetry, alpha-beta {error}", board) from None
    return [
        _cost("plain minimax", _CountedSearch(NODE_LIMIT, prunes=False), board),
        _cost("+ alpha-beta", _CountedSearch(NODE_LIMIT), board),
        _cost("+ cache", _CountedSearch(NODE_LIMIT, cache_key=lambda board: board.text), board),
        MethodCost("+ symmetry", strongest.nodes, value),
        _solver_cost(board),
    ]


def _search_one_level(board: Board, alpha: int, beta: int, watch: Search) -> int:
    """Run `alpha_beta` without its cache, with `watch` for the children. Return +1, 0 or -1."""
    value = alpha_beta.__wrapped__(board, board.empty_count, alpha, beta, watch)
    return max(-1, min(value, 1))


def _cost(method: str, search: _CountedSearch, board: Board) -> MethodCost:
    try:
        value = search.run(board)
    except TooMuchWorkError:
        return MethodCost(method, None, None)
    return MethodCost(method, search.nodes, value)


def _solver_cost(board: Board) -> MethodCost:
    solution = Solver().solve(board, use_book=False)
    win = 1 if board.to_move is Player.X else -1
    values = {Result.WIN: win, Result.DRAW: 0, Result.LOSS: -win}
    return MethodCost("the solver", solution.stats.nodes, values.get(solution.value.result))


def _with_advice(problem: str, board: Board) -> TooMuchWorkError:
    solver = "solves it" if is_exact(board) else "gives what it can prove"
    return TooMuchWorkError(
        f"{problem}. Try a position with about 9 empty cells, or plain `tictactoe solve`, "
        f"which {solver}."
    )
