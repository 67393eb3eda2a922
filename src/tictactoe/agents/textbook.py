"""The textbook searches, watched as they work, for `solve --tree` and `solve --compare`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from tictactoe.engine import (
    Board,
    GameError,
    GameState,
    Player,
    Position,
    available_moves,
    make_move,
)
from tictactoe.search.effort import Meter
from tictactoe.search.solver import Solver, is_exact
from tictactoe.search.textbook import ABOVE_ALL, BELOW_ALL, VALUES

NODE_LIMIT = 600_000
# A node that goes into a cache costs far more time and memory.
_CACHED_NODE_LIMIT = 100_000
# With more empty cells than this only a forced finish could fit, and a short search finds that.
_MOST_EMPTY_CELLS, _MOST_EMPTY_CELLS_FOR_THREE = 15, 20
_SHORT_NODE_LIMIT = 2_000

# The value of a state, given a window: alpha and beta.
_Search = Callable[[GameState, int, int], int]


class TooMuchWorkError(GameError):
    """The textbook search cannot finish here in reasonable time."""


@dataclass(frozen=True)
class TreeNode:
    """A position that alpha-beta visited, with the window it was searched in.

    A value inside the window is exact; one on or past an edge is only a bound.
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
        """The child whose value was backed up."""
        return next((child for child in self.children if child.value == self.value), None)


@dataclass(frozen=True)
class Effort:
    """What one method needed. `nodes` is None where it was stopped at `NODE_LIMIT`."""

    method: str
    nodes: int | None
    value: int | None


def _step(state: GameState, alpha: int, beta: int, search_child: _Search) -> int:
    """One level of `textbook.alpha_beta`. `search_child` can count, cache or record the next."""
    if state.is_over:
        return VALUES[state.outcome]
    maximising = state.next_player is Player.X
    best = BELOW_ALL if maximising else ABOVE_ALL
    for move in available_moves(state.board):
        value = search_child(make_move(state, move), alpha, beta)
        if maximising:
            best, alpha = max(best, value), max(alpha, value)
        else:
            best, beta = min(best, value), min(beta, value)
        if alpha >= beta:
            break
    return best


def search_tree(state: GameState, depth: int) -> TreeNode:
    """Run alpha-beta to the end of the game, and keep the top `depth` plies of what it visited."""
    meter = Meter()
    finished: list[TreeNode] = []

    def search(node: GameState, alpha: int, beta: int) -> int:
        meter.count()
        ply, first_child, nodes_before = len(node.history), len(finished), meter.nodes
        value = _step(node, alpha, beta, search)
        if ply <= len(state.history) + depth:
            children = tuple(finished[first_child:])
            skipped = tuple(available_moves(node.board)[len(children) :] if children else ())
            nodes = meter.nodes - nodes_before + 1
            finished[first_child:] = [TreeNode(node, value, alpha, beta, nodes, children, skipped)]
        return value

    with meter.allowing(_limit(state.board, NODE_LIMIT)):
        search(state, BELOW_ALL, ABOVE_ALL)
        return finished[0]
    raise _too_much_work("Alpha-beta", state.board, meter)


def compare_methods(state: GameState) -> list[Effort]:
    """Solve one position five ways, from the plainest to the real solver."""
    methods: dict[str, Callable[[Meter], int]] = {
        "plain minimax": lambda meter: _unpruned(state, meter),
        "+ alpha-beta": lambda meter: _pruned(state, meter, None),
        "+ cache": lambda meter: _pruned(state, meter, lambda board: board.text),
        "+ symmetry": lambda meter: _pruned(state, meter, lambda board: board.canonical_text),
    }
    efforts: list[Effort] = []
    # Strongest first: once one method is stopped, the weaker ones would be too.
    for method, run in reversed(methods.items()):
        meter, effort = Meter(), Effort(method, None, None)
        if not efforts or efforts[0].nodes is not None:
            with meter.allowing(NODE_LIMIT if efforts else _limit(state.board, _CACHED_NODE_LIMIT)):
                value = run(meter)
                effort = Effort(method, meter.nodes, value)
        if not efforts and effort.nodes is None:
            raise _too_much_work("Even with a cache and symmetry, alpha-beta", state.board, meter)
        efforts.insert(0, effort)
    return [*efforts, _real_solver(state)]


def _limit(board: Board, usual: int) -> int:
    most = _MOST_EMPTY_CELLS_FOR_THREE if board.rules.k == 3 else _MOST_EMPTY_CELLS
    return usual if board.empty_count <= most else min(usual, _SHORT_NODE_LIMIT)


def _unpruned(state: GameState, meter: Meter) -> int:
    """Minimax is alpha-beta with a window that never narrows."""

    def search(node: GameState, _alpha: int, _beta: int) -> int:
        meter.count()
        return _step(node, BELOW_ALL, ABOVE_ALL, search)

    return search(state, BELOW_ALL, ABOVE_ALL)


def _pruned(state: GameState, meter: Meter, key: Callable[[Board], str] | None) -> int:
    """Alpha-beta, with answers remembered under `key` if there is one."""
    states: dict[str, GameState] = {}

    def visit(node: GameState, alpha: int, beta: int) -> int:
        meter.count()
        return _step(node, alpha, beta, search)

    # The window is in the key: an answer may be only a bound, true for that window alone.
    @lru_cache(maxsize=NODE_LIMIT)
    def remembered(name: str, alpha: int, beta: int) -> int:
        return visit(states.pop(name), alpha, beta)

    def search(node: GameState, alpha: int, beta: int) -> int:
        if key is None:
            return visit(node, alpha, beta)
        name = key(node.board)
        states[name] = node
        return remembered(name, alpha, beta)

    return search(state, BELOW_ALL, ABOVE_ALL)


def _real_solver(state: GameState) -> Effort:
    solution = Solver().solve(state.board, use_book=False)
    for_mover = {"win": 1, "draw": 0, "loss": -1}.get(solution.value.result)
    sign = 1 if state.next_player is Player.X else -1
    return Effort("the solver", solution.stats.nodes, for_mover and sign * for_mover)


def _too_much_work(method: str, board: Board, stopped: Meter) -> TooMuchWorkError:
    solver = "solves it" if is_exact(board) else "gives what it can prove"
    return TooMuchWorkError(
        f"{method} needs more than {stopped.nodes - 1:,} nodes here. Try a position with about "
        f"9 empty cells, or plain `tictactoe solve`, which {solver}."
    )
